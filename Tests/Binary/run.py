"""Runs the tests of the built binary, and ends with one line of counts. Usage: run.py [PATTERN...]"""

import sys
import unittest

loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{pattern}*" for pattern in sys.argv[1:]] or None
result = unittest.TextTestRunner(verbosity=2, stream=sys.stdout, warnings="ignore").run(loader.discover("."))
failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
print(f"{result.testsRun - failed - len(result.skipped)} passed, {failed} failed, {len(result.skipped)} skipped")
sys.exit(1 if failed or not result.testsRun else 0)
