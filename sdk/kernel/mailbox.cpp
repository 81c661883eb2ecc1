// Messages form one list. The last of each priority is remembered, so that sending takes no more
// steps than there are priorities.
#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

void post_message(Mailbox& mailbox, T_MSG** tails, int level, T_MSG* message) {
  int ahead = level;
  while (ahead >= 0 && tails[ahead] == nullptr) --ahead;
  T_MSG*& link = ahead < 0 ? mailbox.first : tails[ahead]->next;
  message->next = link;
  link = message;
  tails[level] = message;
}

T_MSG* take_message(Mailbox& mailbox, T_MSG** tails) {
  T_MSG* const message = mailbox.first;
  mailbox.first = message->next;
  while (*tails == nullptr) ++tails;
  if (*tails == message) *tails = nullptr;
  return message;
}

HINOKI_INLINE ER receive_mail(ID id, T_MSG** message, TMO timeout) {
  if (!mailboxes.has(id)) return E_ID;
  if (timeout < TMO_FEVR) return E_PAR;
  Mailbox& mailbox = mailboxes[id];
  const HinokiMailboxConfig& config = hinoki_mailbox_configs[id - 1];

  const CriticalSection section;
  if (mailbox.first != nullptr) {
    *message = take_message(mailbox, config.tails);
    return E_OK;
  }
  return wait(&mailbox.waiters, waiting_status(awaiting_mail, config.attributes), timeout, message);
}

}  // namespace
}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER snd_mbx(ID id, T_MSG* message) noexcept {
  if (!task_may_call()) return E_CTX;
  if (!mailboxes.has(id)) return E_ID;
  Mailbox& mailbox = mailboxes[id];
  const HinokiMailboxConfig& config = hinoki_mailbox_configs[id - 1];
  PRI priority = TMIN_MPRI;
  if ((config.attributes & TA_MPRI) != 0) {
    priority = reinterpret_cast<T_MSG_PRI*>(message)->msgpri;
    if (priority < TMIN_MPRI || priority > config.lowest_priority) return E_PAR;
  }

  const CriticalSection section;
  if (Task* const receiver = mailbox.waiters.first()) {
    receiver->item = message;
    wake_first<Caller::task>(mailbox.waiters);
  } else {
    post_message(mailbox, config.tails, priority - TMIN_MPRI, message);
  }
  return E_OK;
}

HINOKI_FAST_CALL ER rcv_mbx(ID id, T_MSG** message) noexcept {
  return trcv_mbx(id, message, TMO_FEVR);
}
HINOKI_FAST_CALL ER prcv_mbx(ID id, T_MSG** message) noexcept {
  return task_may_call() ? receive_mail(id, message, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER trcv_mbx(ID id, T_MSG** message, TMO timeout) noexcept {
  return may_wait() ? receive_mail(id, message, timeout) : E_CTX;
}

ER ref_mbx(ID id, T_RMBX* state) noexcept {
  return with_object(mailboxes, id, [&](const Mailbox& mailbox) {
    *state = {id_of(mailbox.waiters.first()), mailbox.first};
  });
}
