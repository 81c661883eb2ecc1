"""The host tool's folders form layers, and only tools/cpu tells CPUs apart."""
import graphlib
import re
from pathlib import Path

TOOLS = Path(__file__).parent
SOURCES = [file for file in TOOLS.glob("*/**/*") if file.suffix in (".h", ".cpp")]


def folder_of(file):
    return file.relative_to(TOOLS).parts[0]


def test_no_folders_include_each_other():
    layers = graphlib.TopologicalSorter()
    for file in SOURCES:
        included = set(re.findall(r'#include "(\w+)/', file.read_text()))
        layers.add(folder_of(file), *(included - {folder_of(file)}))
    order = list(layers.static_order())  # A cycle raises, and is named.
    assert order.index("support") < order.index("runner") < order.index("cli")


def test_only_the_descriptions_name_a_cpu():
    names = [path.name for path in TOOLS.parent.glob("sdk/arch/*/")]
    names += [path.stem for path in TOOLS.glob("toolchain/targets/*.sh")]
    comparison = re.compile(rf'[=!]= "({"|".join(names)})"')
    assert [file for file in SOURCES if folder_of(file) not in ("cpu", "simulator")
            and comparison.search(file.read_text())] == []
