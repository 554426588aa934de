#include "adapters/scenario/csv.hpp"

#include <algorithm>
#include <utility>

#include "services/base/plain_text.hpp"

namespace dtc::scenario {
namespace {

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

/// Takes a cell off the front of the text, up to its separator or the line's end.
std::string take_cell(std::string_view& text, char separator, bool& unclosed) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  std::string cell;
  for (bool first = true; text.starts_with('"'); first = false) {
    if (!first) cell += '"';
    const std::size_t end = text.find('"', 1);
    unclosed = end == std::string_view::npos;
    cell += text.substr(1, end - 1);
    text.remove_prefix(unclosed ? text.size() : end + 1);
  }
  const std::size_t end = std::min(text.find_first_of(std::string{separator, '\n'}), text.size());
  cell += text.substr(0, end);
  text.remove_prefix(end);
  return std::string(trimmed(with_plain_spaces(cell)));
}

}  // namespace

std::vector<Record> split_records(std::string_view text, char separator) {
  std::vector<Record> records;
  for (std::size_t line = 1; !text.empty();) {
    const std::string_view start = text;
    Record record{line};
    if (text.starts_with("# ")) text.remove_prefix(std::min(text.find('\n'), text.size()));
    for (bool more = true; more;) {
      record.cells.push_back(take_cell(text, separator, record.unclosed));
      more = text.starts_with(separator);
      if (!text.empty()) text.remove_prefix(1);
    }
    line += std::ranges::count(start.substr(0, start.size() - text.size()), '\n');
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    if (!record.cells.empty()) records.push_back(std::move(record));
  }
  return records;
}

Numeral split_numeral(std::string_view cell) {
  const std::string text = replaced(cell.substr(cell.starts_with('+') ? 1 : 0), "\u2212", "-");
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,+-eE' "), text.size());
  return {std::string(trimmed(text.substr(0, end))), text.substr(end)};
}

}  // namespace dtc::scenario
