#pragma once

// What is on the sea, and where a camera goes to see it.

#include <dtc/sea.hpp>

#include "adapters/cli/picture/model.hpp"
#include "adapters/cli/picture/outlook.hpp"
#include "adapters/scenario/exercise.hpp"

namespace dtc::cli {

/// About the boats with the start of their wakes, and about the splashes.
std::vector<Box2> stirred_areas(const scenario::Exercise& exercise);

/// These two do nothing if there is no sea.
void raise_to_surface(Subject& subject, const SeaSummary& sea);
void keep_above_waves(Camera& camera, const SeaSummary& sea);

void add_boats(Model& model, std::span<const scenario::Boat* const> boats);
/// The water that splashes throw up, in front of the other sprites.
void add_spouts(std::vector<Sprite>& sprites, const Sea& sea);

}  // namespace dtc::cli
