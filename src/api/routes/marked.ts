import { familyNamed } from "../../../graders/registry.ts";
import { TieoutError } from "../../errors.ts";
import { assignmentBehind } from "../../store/assignments.ts";
import { getBlob } from "../../store/blobs.ts";
import { getSubmission } from "../../store/submissions.ts";
import { viewerOf } from "../auth.ts";
import { asDownload, fileResponse, XLSX } from "../downloads.ts";
import { evidenceGrade } from "../views.ts";
import { FOR_TEAMS, idParams, type Routes } from "./routes.ts";

export const markedRoutes: Routes = async (app, { service: { sql, inspector, taskCache } }) => {
  app.get(
    "/v1/submissions/:id/marked.xlsx",
    {
      config: FOR_TEAMS,
      schema: {
        tags: ["Grades"],
        summary: "Download the submitted tables, marked against the key",
        description: "For admins, and for the submitter once the task is open.",
        params: idParams,
        response: fileResponse("Each row with its verdict, and the key's rows that are missing", XLSX),
      },
    },
    async (request, reply) => {
      const viewer = viewerOf(request);
      const stored = await getSubmission(sql, viewer, request.params.id);
      const { family, revision, settings, package_sha256 } = await assignmentBehind(
        sql,
        evidenceGrade(viewer, stored).id,
      );
      if (revision !== familyNamed(family).revision) {
        throw new TieoutError(
          "conflict",
          `Revision ${revision} of the grader made this grade, and this service has another. Regrade it first.`,
        );
      }
      const bundle = await getBlob(sql, stored.bundle_sha256);
      const tables = await taskCache.use(package_sha256, (task) =>
        inspector.mark({ bundle, task, settings }),
      );
      if (tables.length === 0) throw new TieoutError("not_found", `The ${family} family marks no table.`);
      return asDownload(reply, `marked-${stored.id}.xlsx`, XLSX).send(
        Buffer.from(await app.renderer.workbook(tables)),
      );
    },
  );
};
