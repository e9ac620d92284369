#!/bin/bash
# Harbor passes no arguments. Give both to try the verifier outside a container.
exec python3 "$(dirname "$0")/verify.py" "${1:-/app/out}" "${2:-/logs/verifier}"
