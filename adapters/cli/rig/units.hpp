#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dtc::cli::rig {

enum class Dimension : std::uint8_t { ratio, length, force, pressure, torque };

/// Lower-case words with one space between: "Drawbar_Pull [kN]" gives "drawbar pull kn".
std::string words_of(std::string_view text);

/// The size of a unit in SI, however it is punctuated. Only a ratio may have none.
std::optional<double> size_of_unit(Dimension dimension, std::string_view unit);

/// The spellings, for a message.
std::string known_units(Dimension dimension);

}  // namespace dtc::cli::rig
