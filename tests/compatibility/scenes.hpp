#pragma once

// What is played to make a release's fixtures. A later release may change all of it.

#include <functional>

#include <dtc/core.hpp>

namespace dtc::test {

inline constexpr double scene_step = 0.05;  ///< s

/// Moves the clock on by a step, and updates every core.
using Tick = std::function<void()>;

/// A crater, a rut whose tile takes the plain code, and features of each form with their damage.
void play_summer(Core& core, const Tick& tick);
/// Rain, frost and effects; snow, with the crater and the rut again in it; and a sea.
void play_winter(Core& core, const Tick& tick);
/// Dents so many tiles in one frame that they are sent in haste.
void play_crowd(Core& core, const Tick& tick);
/// A crater, a trench, a rut and a blade's cut: what a client leaves to its authority, or a host to its
/// server.
void play_orders(Core& core, const Tick& tick);

}  // namespace dtc::test
