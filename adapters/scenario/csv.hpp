#pragma once

// The syntax of CSV as spreadsheets and data loggers write it.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace dtc::scenario {

struct Record {
  std::size_t line = 0;
  std::vector<std::string> cells;  ///< Without quotes, the spaces around them, or empty ones at the end.
  bool unclosed = false;           ///< A quote took the rest of the text.
};

/// Leaves out blank records, and comments after "# ". A space as the separator means any run of them.
std::vector<Record> split_records(std::string_view text, char separator);

/// A cell such as "-1.234,5 kN", in its parts.
struct Numeral {
  std::string digits;  ///< With its sign, marks and exponent.
  std::string unit;
};

Numeral split_numeral(std::string_view cell);

}  // namespace dtc::scenario
