/* The Dynamic Terrain Core for C99, and for any language that can call C. See docs/c-api.md. The C++ headers
 * beside this one say more of each call and field, under the same names.
 *
 * A call that can fail returns a dtc_status, and dtc_last_error names the cause.
 *
 * A struct that starts with `size` may grow at its end; the others never change. Start one with its defaults
 * function. Wherever the library writes such a struct, give it your `sizeof`. A uint32_t that says yes or no
 * is 0 for no. Leave `reserved` fields at 0.
 *
 * A command is a function and a context, which it gets back first. A null function brings back the default.
 * What a command is given is lent until it returns.
 *
 * Null settings stand for the defaults, unless they hold an address. No other pointer may be null, unless a
 * comment says so or its count is zero. The library copies what it keeps, but for contexts.
 */
#ifndef DTC_DTC_H
#define DTC_DTC_H

#include <dtc/core.h>
#include <dtc/damage.h>
#include <dtc/earthwork.h>
#include <dtc/explosion.h>
#include <dtc/feature.h>
#include <dtc/geometry.h>
#include <dtc/ground.h>
#include <dtc/lists.h>
#include <dtc/mesher.h>
#include <dtc/modifier.h>
#include <dtc/network.h>
#include <dtc/result.h>
#include <dtc/settings.h>
#include <dtc/simulated_link.h>
#include <dtc/soil.h>
#include <dtc/storage.h>
#include <dtc/terrain.h>
#include <dtc/version.h>
#include <dtc/view.h>
#include <dtc/view_forms.h>

#endif
