#include "adapters/scenario/document.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <sstream>

#include "adapters/scenario/text_file.hpp"
#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_key_parts = 256;
constexpr const char* backslash_advice = "; write a path with / or in single quotes";

toml::node_view<const toml::node> view(const void* node) {
  return toml::node_view<const toml::node>(static_cast<const toml::node*>(node));
}

std::string dotted(std::string_view table, std::string_view key) {
  return table.empty() ? std::string(key) : fmt::format("{}.{}", table, key);
}

std::string described(toml::node_view<const toml::node> node) {
  if (node.is_table()) return "a table";
  if (node.is_array()) return node.is_array_of_tables() ? "a list of [[tables]]" : "a list";
  if (node.is_string()) return fmt::format("the text \"{}\"", node.as_string()->get());
  if (node.is_number()) return Words(node.value_or(0.0)).text;
  std::ostringstream spelling;
  spelling << node;
  return spelling.str();
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth.
std::string spelled(toml::node_view<const toml::node> node) {
  if (node.is_table()) return "{}";
  if (const toml::array* array = node.as_array()) {
    std::vector<std::string> items;
    for (const toml::node& item : *array) items.push_back(spelled(view(&item)));
    return fmt::format("[{}]", fmt::join(items, ","));
  }
  if (const auto* decimal = node.as_floating_point()) return fmt::format("{}", decimal->get());
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (!node.is_string()) return described(node);
  std::string text = node.as_string()->get();
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '#'; }, '?');
  return '"' + text + '"';
}

/// The parser limits the depth of lists, but a key with parts enough would overflow the stack.
bool has_deep_key(std::string_view text) {
  std::size_t parts = 1;
  for (std::size_t i = 1; i < text.size() && parts <= max_key_parts; ++i) {
    if (text[i] == '\n' || text[i] == ',') parts = 1;
    if (text[i] == '.' && text[i - 1] != '.') ++parts;
  }
  return parts > max_key_parts;
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1; --number) take_line(text);
  return take_line(text);
}

/// For the slips that the parser's own words do not explain, since some cannot even be seen.
std::string advice_on(std::string_view fault, std::string_view line) {
  if (fault.find("utf-8") != std::string_view::npos) return "; save the file as UTF-8";
  line = line.substr(0, line.find('#'));
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (with_plain_spaces(line) != line) return "; the line has a no-break space";
  if (has("\u201C") || has("\u201D") || has("\u2018") || has("\u2019")) return "; quotes must be straight";
  if (has("\u2212") || has("\u2013")) return "; a minus sign must be a hyphen";
  if (has("\\")) return backslash_advice;
  const std::string_view value = has("=") ? trimmed(line.substr(line.find('=') + 1)) : "";
  if (!parse_number(value) && parse_decimal(value)) return "; a number takes a decimal point, and no commas";
  return value.empty() ? "" : fmt::format("; the line reads: {:.80}", trimmed(line));
}

}  // namespace

struct Value::Document {
  struct Asked {
    std::string name;
    std::set<std::string, std::less<>> keys;
  };

  std::string source(std::size_t line) const {
    return line == 0 ? path.string() : fmt::format("{}:{}", path.string(), line);
  }

  /// A known key under the wrong [heading] is as common a slip as a misspelt one.
  std::string advice(std::string_view key, const Asked& table) const {
    const std::vector<std::string_view> known(table.keys.begin(), table.keys.end());
    std::set<std::string> homes;
    for (const auto& [node, other] : asked) {
      if (other.keys.contains(key)) homes.insert(other.name.empty() ? "at the top" : "in " + other.name);
    }
    const std::string nearest =
        "the nearest known key is '" + dotted(table.name, nearest_name(key, known)) + "'";
    return homes.empty() ? nearest
                         : fmt::format("{}, and '{}' belongs {}", nearest, key, fmt::join(homes, " or "));
  }

  std::filesystem::path path;
  toml::table root;
  std::map<const toml::table*, Asked> asked;
  Status error;
};

Value::Value(std::shared_ptr<Document> document, const void* node, std::string name, std::size_t line)
    : document_(std::move(document)), node_(node), name_(std::move(name)), line_(line) {}

Result<Value> Value::open(const std::filesystem::path& path) {
  const Result<std::string> text = read_text_file(path);
  if (!text) return text.error();
  auto document = std::make_shared<Document>();
  document->path = path;
  if (has_deep_key(*text))
    return fail(ErrorCode::limit_exceeded, {path.string(), ": a key has over ", max_key_parts, " parts"});
  try {
    document->root = toml::parse(*text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    return fail(ErrorCode::bad_file,
                {document->source(line), ": this is not valid TOML: ", error.description(),
                 advice_on(error.description(), line_of(*text, line))});
  }
  const toml::node* root = &document->root;
  return Value(std::move(document), root, "", 0);
}

Status Value::verdict() const {
  std::optional<toml::source_position> earliest;
  Status status = document_->error;
  for (const auto& [table, asked] : document_->asked) {
    for (const auto& [key, node] : *table) {
      if (asked.keys.contains(key.str()) || (earliest && *earliest < key.source().begin)) continue;
      earliest = key.source().begin;
      status = fail(ErrorCode::bad_file,
                    {document_->source(earliest->line), ": unknown key '", dotted(asked.name, key.str()),
                     "'; ", document_->advice(key.str(), asked)});
    }
  }
  return status;
}

Value Value::operator[](std::string_view key) const {
  const toml::node* found = nullptr;
  if (const toml::table* table = view(node_).as_table()) {
    Document::Asked& asked = document_->asked[table];
    asked.name = name_;
    asked.keys.emplace(key);
    found = table->get(key);
  } else {
    refuse_kind("a table");
  }
  return {document_, found, dotted(name_, key), found ? found->source().begin.line : line_};
}

Value Value::required() const {
  if (!present()) refuse({"is missing"});
  return *this;
}

void Value::refuse(std::initializer_list<Words> why) const {
  if (!document_->error) return;
  document_->error = fail(ErrorCode::bad_file, {source(), ": ", name_, " ", fail({}, why).message});
}

void Value::refuse_kind(std::string_view wanted) const {
  if (present()) refuse({"must be ", wanted, ", but is ", described(view(node_))});
}

bool Value::is_text() const {
  return view(node_).is_string();
}

bool Value::is_list() const {
  return view(node_).is_array();
}

bool Value::is_table() const {
  return view(node_).is_table();
}

std::string Value::spelling() const {
  return spelled(view(node_));
}

std::string Value::source() const {
  return document_->source(line_);
}

std::optional<double> Value::any_number() const {
  if (const auto* whole = view(node_).as_integer()) return static_cast<double>(whole->get());
  if (const auto* decimal = view(node_).as_floating_point()) return decimal->get();
  refuse_kind("a number");
  return std::nullopt;
}

std::optional<double> Value::number(Range range) const {
  const std::optional<double> value = any_number();
  if (!value || (*value >= range.low && *value <= range.high)) return value;
  refuse({"is ", *value, ", but must be from ", range.low, " to ", range.high});
  return std::nullopt;
}

std::optional<std::size_t> Value::whole_number(Range range) const {
  const std::optional<double> value = number(range);
  if (!value) return std::nullopt;
  if (*value == std::floor(*value)) return static_cast<std::size_t>(*value);
  refuse_kind("a whole number");
  return std::nullopt;
}

std::optional<bool> Value::flag() const {
  if (!view(node_).is_boolean()) refuse_kind("true or false");
  return view(node_).value_exact<bool>();
}

std::optional<std::string> Value::text() const {
  if (!is_text()) refuse_kind("text in quotes");
  return view(node_).value_exact<std::string>();
}

std::optional<std::size_t> Value::choice(std::string_view kind,
                                         std::span<const std::string_view> names) const {
  const std::optional<std::string> name = text();
  if (!name) return std::nullopt;
  if (const auto found = std::ranges::find(names, *name); found != names.end()) return found - names.begin();
  refuse({"is '", *name, "', which is no known ", kind, "; the nearest is '", nearest_name(*name, names),
          fmt::format("' (of {})", fmt::join(names, ", "))});
  return std::nullopt;
}

std::optional<std::filesystem::path> Value::path() const {
  std::optional<std::string> name = text();
  if (!name) return std::nullopt;
  if (name->empty()) refuse({"is empty"});
  if (std::ranges::any_of(*name, [](unsigned char c) { return c < ' '; }))
    refuse({"has a backslash that was read as an escape, such as \\t or \\n", backslash_advice});
  // A scenario written on Windows should work everywhere.
  std::ranges::replace(*name, '\\', '/');
  return document_->path.parent_path() / *name;
}

std::optional<Vec2> Value::point(Range range) const {
  if (!is_list()) {
    refuse_kind("a place, [x, y]");
    return std::nullopt;
  }
  const std::vector<Value> pair = list(2, 2);
  if (pair.empty()) return std::nullopt;
  return Vec2{pair[0].number(range).value_or(0), pair[1].number(range).value_or(0)};
}

std::vector<Value> Value::list(std::size_t fewest, std::size_t most) const {
  const toml::array* array = view(node_).as_array();
  if (!array) {
    refuse_kind(view(node_).is_table() ? "a list of tables, each headed [[" + name_ + "]]" : "a list");
    return {};
  }
  if (array->size() < fewest || array->size() > most) {
    refuse({"needs ", fewest == most ? std::to_string(most) : fmt::format("from {} to {}", fewest, most),
            " items in [ ], but has ", array->size()});
    return {};
  }
  std::vector<Value> items;
  for (const toml::node& item : *array) items.push_back({document_, &item, name_, item.source().begin.line});
  return items;
}

std::vector<std::string> Value::keys() const {
  std::vector<std::string> keys;
  if (const toml::table* table = view(node_).as_table()) {
    for (const auto& [key, node] : *table) keys.emplace_back(key.str());
  } else {
    refuse_kind("a table");
  }
  return keys;
}

}  // namespace dtc::scenario
