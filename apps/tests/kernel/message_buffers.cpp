#include "harness.h"

namespace {

char text[] = "abcdefghijklmnopqrstuvwxyz012345";
char inbox[18];

// The next message, or "" if there is none.
const char* next_message(ID buffer) {
  __builtin_memset(inbox, 0, sizeof inbox);
  const ER_UINT size = prcv_mbf(buffer, inbox);
  EQ(size == E_TMOUT ? 0 : size, __builtin_strlen(inbox));
  return inbox;
}

T_RMBF buffer_state() {
  T_RMBF state{};
  OK(ref_mbf(MBF_FIFO, &state));
  return state;
}

// Leaves room for a small message, with T1 waiting to send a large one and T2 behind it.
void queue_small_behind_large_sender(TMO limit) {
  OK(snd_mbf(MBF_PRI, text, 1));
  next_tick();
  start(T1, 5, [limit] { return tsnd_mbf(MBF_PRI, text, 16, limit); });
  start(T2, 6, [] { return snd_mbf(MBF_PRI, text + 1, 2); });
  TRACE("");
}

void expect_small_sent() {
  OK(result(T2));
  HINOKI_CHECK_STR(next_message(MBF_PRI), "a");
  HINOKI_CHECK_STR(next_message(MBF_PRI), "bc");
  clean_up();
}

}  // namespace

KERNEL_TEST(tsz_mbf_is_enough_and_messages_are_copied) {
  EQ(buffer_state().fmbfsz, TSZ_MBF(2, 16));
  char message[] = "0123456789abcdef";
  OK(snd_mbf(MBF_FIFO, message, 16));
  message[0] = 'X';
  OK(tsnd_mbf(MBF_FIFO, message, 16, TMO_POL));
  EQ(psnd_mbf(MBF_FIFO, message, 1), E_TMOUT);
  EQ(buffer_state().smsgcnt, 2);
  EQ(buffer_state().fmbfsz, 0);
  HINOKI_CHECK_STR(next_message(MBF_FIFO), "0123456789abcdef");
  EQ(rcv_mbf(MBF_FIFO, inbox), 16);
  HINOKI_CHECK_STR(inbox, "X123456789abcdef");
  EQ(buffer_state().smsgcnt, 0);
}

// The odd addresses would fault, or be rounded down, in a copy by words.
KERNEL_TEST(messages_of_every_size_survive_the_wrap) {
  OK(psnd_mbf(MBF_FIFO, text, 1));
  for (UINT i = 1; i < 48; ++i) {
    OK(psnd_mbf(MBF_FIFO, text + i % 7, i % 16 + 1));
    __builtin_memset(inbox, '-', sizeof inbox);
    const UINT size = (i - 1) % 16 + 1;
    EQ(trcv_mbf(MBF_FIFO, inbox + 1, TMO_POL), size);
    EQ(__builtin_memcmp(inbox + 1, text + (i - 1) % 7, size), 0);
    CHECK(inbox[0] == '-' && inbox[size + 1] == '-');
  }
}

KERNEL_TEST(a_buffer_of_no_size_hands_over_directly) {
  EQ(psnd_mbf(MBF_DIRECT, text, 1), E_TMOUT);
  start(T1, [] { return snd_mbf(MBF_DIRECT, text, 3); });
  HINOKI_CHECK_STR(next_message(MBF_DIRECT), "abc");
  OK(result(T1));
  start(T1, [] { return rcv_mbf(MBF_DIRECT, inbox); });
  OK(psnd_mbf(MBF_DIRECT, text + 3, 5));
  EQ(result(T1), 5);
  HINOKI_CHECK_STR(inbox, "defgh");
}

KERNEL_TEST(one_receive_may_admit_several_senders) {
  OK(snd_mbf(MBF_PRI, text, 16));
  start(T1, [] { return snd_mbf(MBF_PRI, text, 1); });
  start(T2, [] { return snd_mbf(MBF_PRI, text + 1, 1); });
  next_message(MBF_PRI);
  TRACE("12");
  HINOKI_CHECK_STR(next_message(MBF_PRI), "a");
  HINOKI_CHECK_STR(next_message(MBF_PRI), "b");
}

KERNEL_TEST(a_small_message_passes_no_sender_until_that_leaves) {
  queue_small_behind_large_sender(TMO_FEVR);
  EQ(psnd_mbf(MBF_PRI, text, 1), E_TMOUT);
  OK(rel_wai(T1));
  expect_small_sent();
  queue_small_behind_large_sender(TMO_FEVR);
  OK(ter_tsk(T1));
  expect_small_sent();
  queue_small_behind_large_sender(TMO_FEVR);
  OK(chg_pri(T1, 7));
  expect_small_sent();
  queue_small_behind_large_sender(4);
  dly_tsk(6);
  expect_small_sent();
}

KERNEL_TEST(messages_of_every_size_and_alignment_pass_every_place_in_the_ring) {
  constexpr UINT longest = 72;
  alignas(4) static char sent[longest + 4];
  alignas(4) static char received[longest + 8];
  for (UINT index = 0; index < sizeof sent; ++index) sent[index] = static_cast<char>(index + 1);
  for (UINT size = 1; size <= longest; ++size) {
    for (UINT shifts = 0; shifts < 4; ++shifts) {
      const char* const from = sent + shifts % 2;
      char* const to = received + 4 + shifts / 2;
      __builtin_memset(received, 0, sizeof received);
      OK(psnd_mbf(MBF_LONG, from, size));
      EQ(prcv_mbf(MBF_LONG, to), size);
      CHECK(__builtin_memcmp(from, to, size) == 0 && to[-1] == 0 && to[size] == 0);
    }
  }
}
