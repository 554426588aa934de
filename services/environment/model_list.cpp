#include "services/environment/model_list.hpp"

#include <algorithm>
#include <charconv>

#include <dtc/environment.hpp>

#include "services/base/text.hpp"

namespace dtc::environment {
namespace {

constexpr std::size_t longest_name = 64;
constexpr std::size_t most_handlers = 256;

/// In lower case, with one kind of line end and of space. Of UTF-16 it keeps the ASCII, which is all that
/// counts.
std::string plain(std::string_view text) {
  std::string narrow;
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    const std::size_t low = text.front() == '\xff' ? 0 : 1;
    for (std::size_t i = 2; i + 1 < text.size(); i += 2)
      narrow += text[i + 1 - low] == 0 && (text[i + low] & 0x80) == 0 ? text[i + low] : '?';
    text = narrow;
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::string out;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with("\r\n")) continue;
    char c = text.front();
    if (text.starts_with("\xc2\xa0")) text.remove_prefix(1);  // A space that does not break.
    if (c == '\t' || text.front() != c) c = ' ';
    if (c == '\r') c = '\n';
    out += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return out;
}

/// Takes the next word, or the next equals sign.
std::string_view take_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
  const std::string_view word = line.substr(0, line.starts_with('=') ? 1 : line.find_first_of(" ="));
  line.remove_prefix(word.size());
  return word;
}

Error bad_value(std::string_view key, std::string_view value, std::string_view wanted) {
  return fail(ErrorCode::invalid_argument,
              {key, " is '", value.substr(0, longest_name), "', but must be ", wanted});
}

Status set_control(ModelControls& controls, std::string_view key, std::string_view value) {
  if (key == "active") {
    controls.active = value == "yes" || value == "true" || value == "on" || value == "1";
    if (controls.active || value == "no" || value == "false" || value == "off" || value == "0") return {};
    return bad_value(key, value, "yes or no");
  }
  double* number = key == "detail"     ? &controls.detail
                   : key == "interval" ? &controls.interval
                   : key == "fidelity" ? &controls.fidelity
                                       : nullptr;
  if (number == nullptr) {
    return fail(ErrorCode::invalid_argument,
                {"'", key.substr(0, longest_name), "' is not one of active, detail, interval and fidelity"});
  }
  const std::string_view digits = value.substr(value.starts_with('+') ? 1 : 0);
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), *number);
  if (error != std::errc{} || end != digits.data() + digits.size())
    return bad_value(key, value, "a number, such as 0.5");
  return validate(controls);
}

Status read_line(std::string_view line, std::span<const EnvironmentModel> known,
                 std::vector<EnvironmentModel>& chosen) {
  const std::string_view name = take_word(line);
  if (name.empty()) return {};
  const auto found = std::ranges::find(known, name, &EnvironmentModel::name);
  if (found == known.end()) {
    std::vector<std::string_view> names;
    for (const EnvironmentModel& model : known) names.push_back(model.name);
    return unknown_model(name, names);
  }
  if (std::ranges::count(chosen, name, &EnvironmentModel::name) > 0)
    return fail(ErrorCode::invalid_argument, {"the model '", name, "' is named twice"});
  ModelControls& controls = chosen.emplace_back(*found).controls;
  controls.active = true;
  for (std::string_view key = take_word(line); !key.empty(); key = take_word(line)) {
    if (take_word(line) != "=") {
      return fail(ErrorCode::invalid_argument,
                  {"'", key.substr(0, longest_name),
                   "' has no value: a line has one model, and controls such as detail=0.5"});
    }
    if (Status status = set_control(controls, key, take_word(line)); !status) return status;
  }
  return {};
}

}  // namespace

Error unknown_model(std::string_view name, std::span<const std::string_view> names) {
  name = name.substr(0, longest_name);
  if (names.empty()) return fail(ErrorCode::invalid_argument, {"there is no model '", name, "'"});
  return fail(ErrorCode::invalid_argument,
              {"there is no model '", name, "'; the nearest is '", nearest_name(name, names), "'"});
}

Status validate(const ModelControls& controls) {
  return first_failure({check_range("detail", controls.detail, 0, 1),
                        check_range("interval", controls.interval, 0, 86'400),
                        check_range("fidelity", controls.fidelity, 0, 1)});
}

Status validate(const EnvironmentModel& model) {
  if (model.name.empty() || model.name.size() > longest_name ||
      model.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos)
    return bad_value("a model's name", model.name,
                     "1 to 64 lower-case letters, digits, hyphens and underscores");
  if (model.handlers.size() > most_handlers)
    return fail(ErrorCode::limit_exceeded, {"a model has at most ", most_handlers, " handlers"});
  if (std::ranges::any_of(model.handlers,
                          [](const EventHandler& each) { return each.kind > ModelEventKind::clear; }))
    return fail(ErrorCode::invalid_argument,
                {"the model '", model.name, "' handles an unknown kind of event"});
  if ((model.dependencies & ~(all_weather | mask_of(Datum::time, Datum::sky))) != 0)
    return fail(ErrorCode::invalid_argument, {"the model '", model.name, "' depends on an unknown datum"});
  return validate(model.controls);
}

Result<std::vector<EnvironmentModel>> read_model_list(std::string_view text,
                                                      std::span<const EnvironmentModel> known) {
  if (text.size() > max_model_list_size)
    return fail(ErrorCode::limit_exceeded, {"a list of models has at most ", max_model_list_size, " bytes"});
  const std::string whole = plain(text);
  std::vector<EnvironmentModel> chosen;
  std::size_t number = 1;
  for (std::size_t start = 0; start < whole.size(); ++number) {
    const std::size_t end = std::min(whole.find('\n', start), whole.size());
    const std::string_view line = std::string_view(whole).substr(start, end - start);
    if (const Status status = read_line(line.substr(0, line.find('#')), known, chosen); !status)
      return fail(status.error().code, {"line ", number, ": ", status.error().message});
    start = end + 1;
  }
  return chosen;
}

}  // namespace dtc::environment
