#pragma once

#include <charconv>
#include <concepts>
#include <memory>
#include <string_view>

namespace dtc {

/// Whether the text is a whole number in plain digits, and fits.
bool read_whole(std::string_view text, std::integral auto& number) {
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
  return error == std::errc{} && end == last;
}

}  // namespace dtc
