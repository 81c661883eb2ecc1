import re

import pytest


@pytest.mark.boards("microbit")
def test_three_cxx_tasks_leave_4_kib_of_heap(build_app, profile):
    result = build_app("apps/tests/runtime_budget", "--profile", profile).run()
    assert int(re.search(r"(\d+) bytes free", result.stdout)[1]) >= 4096


@pytest.mark.boards("microbit")
def test_printing_a_number_to_cout_takes_under_110_kib(build_app, tmp_path):
    folder = tmp_path / "cout"
    folder.mkdir()
    (folder / "app.h").write_text("#include <t_services.h>\nvoid run(VP_INT);\n")
    (folder / "app.cfg").write_text('INCLUDE("\\"app.h\\"");\n'
                                    'CRE_TSK(MAIN, {TA_ACT, 0, run, 8, 2048, NULL});\n')
    (folder / "app.cpp").write_text('#include <iostream>\n#include <kernel.h>\n'
                                    'extern "C" void run(VP_INT) { std::cout << 1; std::exit(0); }\n')
    app = build_app(folder)
    assert app.run().lines[-1] == "1"
    text, data = map(int, app.inspect("size").splitlines()[1].split()[:2])
    assert text + data < 110 * 1024
