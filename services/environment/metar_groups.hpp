#pragma once

#include <span>

#include <dtc/metar.hpp>

namespace dtc::environment {

/// A report's groups, in capitals.
using Groups = std::span<const std::string_view>;

/// Whether a group has this form, in which 9 is any digit, a is any letter, and x is either.
bool has_form(std::string_view group, std::string_view form);
/// Of a few digits.
int number_in(std::string_view digits);

Result<Metar> decode_metar(Groups groups);

}  // namespace dtc::environment
