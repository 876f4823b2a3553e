/* clang-tidy reads this before each desktop file. Most of its time goes on matching inline
 * functions of system headers, about which it then says nothing, so this leaves out those that it
 * can. */
#pragma once
#pragma GCC system_header

#define SDL_DISABLE_IMMINTRIN_H

/* Five clean-up functions for every type of GLib and GTK. The analyzer never calls them. */
#if __has_include(<glib/gmacros.h>)
#define __GLIB_H_INSIDE__
#include <glib/gmacros.h>
#undef __GLIB_H_INSIDE__
#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(type, parent, cleanup)
#undef g_autoptr
#define g_autoptr(type) __typeof__(type *)
#endif
