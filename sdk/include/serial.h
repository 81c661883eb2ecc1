/* The interrupt-driven serial driver, which serial.cfg configures. Ports are 1 to TNUM_PORT. */
#pragma once

#include <t_stddef.h>

#define IOCTL_NULL 0u
#define IOCTL_ECHO 0x0001u  /* echo each byte as it is read */
#define IOCTL_CRLF 0x0010u  /* send LF as CR LF */
#define IOCTL_FCSND 0x0100u /* obey XOFF and XON */
#define IOCTL_FCANY 0x0200u /* resume after XOFF on any byte */
#define IOCTL_FCRCV 0x0400u /* send XOFF and XON as the receive buffer fills and empties */

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#include <itron.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  UINT reacnt; /* bytes that wait to be read */
  UINT wricnt; /* bytes that wait to be sent */
} T_SERIAL_RPOR;

/* Opens with ECHO, CRLF, FCSND and FCRCV. E_OBJ if it is open already. All of these calls are for
 * tasks, and give E_ID for a port that the app lacks; the others give E_OBJ if it is closed. */
ER serial_opn_por(ID port) HINOKI_NOEXCEPT;
/* Closes, discards what is still buffered, and ends all waits with E_OBJ. */
ER serial_cls_por(ID port) HINOKI_NOEXCEPT;
/* Waits for all `length` bytes, and returns that. After rel_wai, returns the bytes read so far, or
 * E_RLWAI if none. */
ER_UINT serial_rea_dat(ID port, char* buffer, UINT length) HINOKI_NOEXCEPT;
/* Waits only for room in the send buffer, and returns as serial_rea_dat does. Other tasks' bytes
 * never come in between. */
ER_UINT serial_wri_dat(ID port, const char* buffer, UINT length) HINOKI_NOEXCEPT;
/* Replaces all the IOCTL flags. */
ER serial_ctl_por(ID port, UINT flags) HINOKI_NOEXCEPT;
/* Gives the bytes that wait to be read, and to be sent. */
ER serial_ref_por(ID port, T_SERIAL_RPOR* counts) HINOKI_NOEXCEPT;

/* For serial.cfg: puts the driver behind the standard streams. */
void serial_initialize(VP_INT unused);
/* For serial.cfg: the interrupt handlers of ports 1 to 3. */
void hinoki_serial_handler_1(void);
void hinoki_serial_handler_2(void);
void hinoki_serial_handler_3(void);

#ifdef __cplusplus
}
#endif
#endif
