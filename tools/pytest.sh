#!/bin/sh
# Runs pytest for Bazel, which reads the cases from $XML_OUTPUT_FILE.
export PYTHONPATH="$PWD/tests/support${PYTHONPATH:+:$PYTHONPATH}"
exec /usr/bin/python3 -B -m pytest -p no:cacheprovider --junitxml="$XML_OUTPUT_FILE" \
  -k "${TESTBRIDGE_TEST_ONLY:-}" "$@"
