// Shared by the service and the CLI's help, which must load nothing heavy.
export const DEFAULT_DATA_DIR = ".tieout";
export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 8080;
export const DEFAULT_SUITE = "default";
/** In the data folder: the admin token that the first start made. */
export const ADMIN_TOKEN_FILE = "admin-token";
