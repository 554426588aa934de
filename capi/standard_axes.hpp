#pragma once

// A C function cannot carry the mark of `Command::in_standard_axes`, so our own are known by their addresses.

namespace dtc::capi {

using AnyFunction = void (*)();

template <class Function>
AnyFunction any_function(Function* function) {
  return reinterpret_cast<AnyFunction>(function);
}

/// For an adapter's supply function, before a host can have a context for it. Unless `holds` is null, it says
/// for which contexts. Any thread.
void note_standard_axes(AnyFunction function, bool (*holds)(const void* context) = nullptr);
bool has_standard_axes(AnyFunction function, const void* context);
/// Whether this is one of the functions of a `dtc_terrain`, with a terrain in the standard axes.
bool is_standard_terrain(AnyFunction function, const void* context);

}  // namespace dtc::capi
