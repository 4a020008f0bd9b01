"""What the Python in the manual defines. Running it keeps the pages true."""
import re

from program import REPOSITORY

RECIPES = {}
PAGES = "".join((REPOSITORY / "docs" / page).read_text("utf-8")
                for page in ("results.md", "sums.md"))
for code in re.findall(r"```python\n(.*?)```", PAGES, re.DOTALL):
    exec(code, RECIPES)
