#pragma once

// Numbers as people and spreadsheets spell them, whatever the host's locale.

#include <charconv>
#include <memory>
#include <optional>
#include <string_view>

namespace dtc {

/// Whether all of the text is a number of that type, with no plus sign, and fits.
bool read_whole(std::string_view text, auto& number) {
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
  return error == std::errc{} && end == last;
}

/// The same for a word that may have a plus sign.
template <class Number = double>
std::optional<Number> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  Number number{};
  return read_whole(word, number) ? std::optional(number) : std::nullopt;
}

/// The same, with a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string_view word);

/// The decimal mark, '.' or ',', if the digits show it. 1,234 does not.
std::optional<char> decimal_mark(std::string_view digits);

/// Nothing unless it is a finite number with that decimal mark. The other mark may group thousands, and so
/// may a space or an apostrophe.
std::optional<double> parse_grouped(std::string_view digits, char mark);

}  // namespace dtc
