/* The header that a device driver includes. */
#pragma once

#include <sil.h>
#include <t_config.h>

/* The build makes this from the board's jsp_names.h, if it has one. */
#if __has_include(<hinoki_jsp_names.h>)
#include <hinoki_jsp_names.h>
#endif
#if __has_include(<jsp_helpers.h>)
#include <jsp_helpers.h>
#endif
