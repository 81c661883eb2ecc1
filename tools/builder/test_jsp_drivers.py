"""JSP's drivers find its register names and helpers, and projects for its relatives are told so."""
import re

import pytest

CFG = r"""
    INCLUDE("\"app.h\"");
    CRE_TSK(MAIN, {TA_ACT, 0, run, 5, 1024, NULL});
    DEF_INH(%s, {TA_HLNG, undeclared_handler});
    DEF_EXC(0x180, {TA_HLNG, undeclared_exception});
"""
HEADER = """
    #include <stdlib.h>
    #include <t_services.h>
    void run(VP_INT exinf);
    #define EXPECT(condition) if (!(condition)) exit(__LINE__)
"""
COMMON = """
    #include <s_services.h>
    #include "app.h"
    static int delayed;
    void sil_dly_nse(UINT nanoseconds) { delayed = nanoseconds; }
    void undeclared_handler(void) {}
    void undeclared_exception(VP frame) {}
    int own_names(void), own_macros(void), own_cxx(void);
    static void check_common(void) {
      sil_dly_nse(7);
      EXPECT(delayed == 7 && own_names() == 15 && own_macros() == 3 && own_cxx() == 3);
    }
"""
OWN = {
    "own.h": """
        enum { H8TCR = 1, TRA = 2, IO_PORT4 };
        struct Controller { union { int word; } IPRA; int H8SCI0; };
        static const int CCR = 4, H8IER = 0;
        static void bitset(volatile unsigned* word, int bit) { *word |= 1u << bit; }
    """,
    "own_names.c": """
        #include <s_services.h>
        #include "own.h"
        char sil_reb_ddr(void) { return 0; }
        int own_names(void) {
          struct Controller controller = {{H8TCR}, TRA};
          unsigned word = 0;
          bitset(&word, IO_PORT4);
          return controller.IPRA.word + controller.H8SCI0 + CCR + word + H8IER + sil_reb_ddr();
        }
    """,
    "own_macros.c": """
        #define H8P4DR 1
        #define TMU_TSTR 2
        #define bitclr(address, bit) (*(address) &= ~(1 << (bit)))
        #include <s_services.h>
        int own_macros(void) { int n = 4; bitclr(&n, 2); return H8P4DR + TMU_TSTR + n; }
    """,
    "own_cxx.cpp": """
        #include <s_services.h>
        #include <bitset>
        using namespace std;
        extern "C" int own_cxx() { return bitset<8>(7).count(); }
    """,
}
DRIVERS = {
    "aki-h8-3069f": ("IRQ_TOVI2", """
        #include <hinoki/board.h>
        void run(VP_INT exinf) {
          UB byte = 0x81;
          UH half = 0xff00;
          UW word = 0xffff0000;
          check_common();
          EXPECT(H8P4DR == 0xffffd3 && H8SCI1 + H8SSR == 0xffffbc && H8SSR_TDRE == 0x80);
          bitset(&byte, 1); bitclr(&byte, 7); h8_orb_reg(&byte, 0x30); h8_anb_reg(&byte, 0x1e);
          h8_anh_reg(&half, 0x0fff); h8_orh_reg(&half, 1);
          h8_anw_reg(&word, 0x0fffffff); h8_orw_reg(&word, 1);
          EXPECT(byte == 0x12 && half == 0x0f01 && word == 0x0fff0001);

          /* An output reads back what was written for it. */
          sil_wrb_ddr(IO_PORTA, 0x03); sil_orb_ddr(IO_PORTA, 0x0c); sil_anb_ddr(IO_PORTA, 0xfe);
          hinoki_gpio_configure(HINOKI_PIN(0xA, 7), HINOKI_PIN_OUTPUT);
          EXPECT(sil_reb_ddr(IO_PORTA) == 0x8e);
          sil_wrb_mem((VP)H8PADR, 0x0a);
          EXPECT((sil_reb_mem((VP)H8PADR) & 0x8e) == 0x0a);
          sil_wrb_mem((VP)H8PADR, 0x84);
          EXPECT((sil_reb_mem((VP)H8PADR) & 0x8e) == 0x84);
          /* The DRAM keeps its pins. */
          sil_orb_ddr(IO_PORT8, 0x01);
          EXPECT(sil_reb_ddr(IO_PORT8) == 0x0d && sil_reb_ddr(IO_PORT1) == 0xff);
          exit(0);
        }
    """),
    "ms7727cp01": ("IRQ0_INTEVT", """
        void run(VP_INT exinf) {
          check_common();
          sil_wrw_mem((VP)TMU_TCNT2, 1000000);
          sil_wrb_mem((VP)TMU_TSTR, sil_reb_mem((VP)TMU_TSTR) | TMU_STR2);
          while (sil_rew_mem((VP)TMU_TCNT2) == 1000000) {}
          EXPECT(IPRA == 0xfffffee2 && ST16C_CHB == 0xbb000000);
          exit(0);
        }
    """),
}


@pytest.mark.boards(*DRIVERS)
def test_a_driver_has_jsps_names_and_may_have_its_own(hinoki, write_files, tmp_path, board):
    interrupt, driver = DRIVERS[board]
    write_files(tmp_path, {"app.cfg": CFG % interrupt, "app.h": HEADER, "app.c": COMMON + driver, **OWN})
    assert "warning" not in hinoki("run", tmp_path, "--board", board, "--timeout", "60").stderr


@pytest.mark.one_board
def test_projects_for_other_kernels_are_told_so(hinoki, write_files, tmp_path, board):
    for name, source, told in [
        ("main.c", "int main(void) { return cre_tsk(1, 0); }", "'cre_tsk' is for .* TOPPERS/FI4"),
        ("main.c", "T_CSEM packet;", "'T_CSEM' is for .* TOPPERS/FI4"),
        ("main.c", '#include "syssvc/syslog.h"', "TOPPERS/ASP and ASP3"),
        ("main.c", "int main(void) { return cal_por(1); }", "'cal_por' belongs to TOPPERS/FI4"),
        ("main.cpp", "int main() { return fch_hrt(); }", "'fch_hrt' belongs to TOPPERS/ASP3"),
        ("main.cpp", "int main() { return acre_flg(0); }", "'acre_flg' is for"),
        ("main.c", "int main(void) { return recre_tsk(); }", "the link failed$"),
    ]:
        write_files(tmp_path, {name: source + "\n", "hinoki.toml": f'sources = "{name}"\n'})
        last = hinoki("build", tmp_path, "--board", board, status=1).stderr.splitlines()[-1]
        assert re.search(told, last)
