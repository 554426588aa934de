#include "services/snow/rules_text.hpp"

#include <algorithm>
#include <utility>

#include <dtc/snow.hpp>

#include "services/base/plain_text.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_size_with_comments = std::size_t{1} << 20U;
constexpr std::string_view blanks = " \t";

struct Line {
  std::size_t number;
  std::string text;
};

/// Those that say something, without their comments. No text of the rules holds a '#'.
Result<std::vector<Line>> lines_of(std::string_view text) {
  if (text.size() > max_size_with_comments) {
    return fail_at(
        1, {"the rules are ", text.size(), " bytes with their comments, and may be ", max_size_with_comments},
        ErrorCode::limit_exceeded);
  }
  const Result<std::string> decoded = plain_text(text);
  if (!decoded) return fail_at(1, {decoded.error().message});
  text = *decoded;

  std::vector<Line> lines;
  std::size_t size = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view whole = take_line(text);
    const std::string plain = with_plain_spaces(whole.substr(0, whole.find('#')));
    const auto odd = std::ranges::find_if(plain, [](char c) { return c != '\t' && (c < ' ' || c > '~'); });
    if (odd != plain.end()) {
      return fail_at(number, {"column ", odd - plain.begin() + 1,
                              " has a character that is not plain ASCII, such as a curly quote; only a "
                              "comment may hold one"});
    }
    const std::string_view said = trimmed(plain);
    if (said.empty()) continue;
    size += said.size() + 1;
    if (size > max_snow_rules_size) {
      return fail_at(number,
                     {"the rules pass their limit here, of ", max_snow_rules_size, " bytes without comments"},
                     ErrorCode::limit_exceeded);
    }
    lines.push_back({number, std::string(said)});
  }
  return lines;
}

class Parser {
 public:
  explicit Parser(std::span<const Line> lines) : lines_(lines) {}

  Result<std::vector<RuleTable>> tables() {
    while (next_line()) {
      if (const Status status = rest_.starts_with('[') ? header() : rule(); !status) return status.error();
    }
    return std::move(tables_);
  }

 private:
  bool next_line() {
    if (lines_.empty()) return false;
    line_ = lines_.front().number;
    rest_ = lines_.front().text;
    lines_ = lines_.subspan(1);
    return true;
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_ = trimmed(rest_.substr(taken.size()));
    return taken;
  }

  bool skip(char mark) { return rest_.starts_with(mark) && !take(1).empty(); }

  Status header() {
    std::string name(rest_);
    std::erase_if(name, [](char c) { return blanks.find(c) != std::string_view::npos; });
    if (name == "[[region]]" || name == "[[snow.region]]") {
      tables_.push_back({line_, {}});
      return {};
    }
    if (name != "[snow]")
      return fail_at(line_, {"'", rest_, "' is not a header of the rules; a region starts with [[region]]"});
    if (std::exchange(has_header_, true) || tables_.size() > 1 || !tables_[0].rules.empty())
      return fail_at(line_, {"[snow] may come only once, before all else"});
    return {};
  }

  Status rule() {
    const std::string_view whole = rest_;
    const std::string_view key = take(rest_.find_first_of("= \t"));
    if (key.empty() || !skip('=')) return fail_at(line_, {"expected 'key = value', but found '", whole, "'"});
    std::vector<Rule>& rules = tables_.back().rules;
    if (const auto first = std::ranges::find(rules, key, &Rule::key); first != rules.end())
      return fail_at(line_, {key, " is given twice, first on line ", first->value.line});
    if (rest_.empty()) return fail_at(line_, {key, " has no value"});
    Result<RuleValue> read = value(0);
    if (!read) return read.status();
    if (!rest_.empty()) {
      return fail_at(line_,
                     {"'", rest_, "' follows the value of ", key,
                      rest_.starts_with(',') ? "; a number takes a decimal point, and a key a line of its own"
                                             : "; a number takes no unit, and a comment starts with #"});
    }
    rules.push_back({std::string(key), *std::move(read)});
    return {};
  }

  // NOLINTBEGIN(misc-no-recursion): lists go two deep at most.
  Result<RuleValue> value(int depth) {
    if (skip('[')) return list(depth + 1);
    if (rest_.starts_with('{'))
      return fail_at(line_, {"a table in braces is not read; a region starts with [[region]]"});
    if (rest_.starts_with('"') || rest_.starts_with('\'')) {
      const std::size_t end = rest_.find(rest_.front(), 1);
      if (end == std::string_view::npos) return fail_at(line_, {"a quote is not closed"});
      return RuleValue{RuleValue::Form::quoted, line_, std::string(take(end + 1).substr(1, end - 1)), {}};
    }
    const std::string_view word = take(rest_.find_first_of(",] \t"));
    if (word.empty()) return fail_at(line_, {"a value is missing before '", rest_, "'"});
    return RuleValue{RuleValue::Form::bare, line_, std::string(word), {}};
  }

  Result<RuleValue> list(int depth) {
    if (depth > 2) return fail_at(line_, {"lists go two deep at most"});
    RuleValue all{RuleValue::Form::list, line_, {}, {}};
    for (bool wants_comma = false; !rest_.empty() || next_line(); wants_comma = !wants_comma) {
      if (skip(']')) return all;
      if (wants_comma) {
        if (skip(',')) continue;
        return fail_at(line_,
                       {"the list from line ", all.line, " needs a ',' or a ']' before '", rest_, "'"});
      }
      Result<RuleValue> item = value(depth);
      if (!item) return item;
      all.items.push_back(*std::move(item));
    }
    return fail_at(all.line, {"a list is not closed with ']'"});
  }
  // NOLINTEND(misc-no-recursion)

  std::span<const Line> lines_;  // That are still to come.
  std::size_t line_ = 0;
  std::string_view rest_;  // Of this line.
  bool has_header_ = false;
  std::vector<RuleTable> tables_{1};
};

}  // namespace

Error fail_at(std::size_t line, std::initializer_list<Words> pieces, ErrorCode code) {
  return fail(code, {"line ", line, ": ", fail(code, pieces).message});
}

Result<RulesText> parse_rules_text(std::string_view text) {
  const Result<std::vector<Line>> lines = lines_of(text);
  if (!lines) return lines.error();
  Result<std::vector<RuleTable>> tables = Parser(*lines).tables();
  if (!tables) return tables.error();
  RulesText parsed{{}, *std::move(tables)};
  for (const Line& line : *lines) parsed.text.append(line.text).push_back('\n');
  return parsed;
}

}  // namespace dtc
