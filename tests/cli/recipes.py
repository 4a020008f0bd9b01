"""What the Python in docs/results.md defines. Running it keeps the page true."""
import re

from program import REPOSITORY

RECIPES = {}
PAGE = (REPOSITORY / "docs/results.md").read_text("utf-8")
for code in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
    exec(code, RECIPES)
