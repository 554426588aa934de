#include "services/environment/model_list.hpp"

#include <algorithm>

#include <dtc/environment.hpp>

#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"

namespace dtc::environment {
namespace {

constexpr std::size_t longest_name = 64;
constexpr std::size_t most_handlers = 256;

/// Takes the next word, or the next equals sign.
std::string_view take_token(std::string_view& line) {
  line = trimmed(line);
  const std::string_view word = line.substr(0, line.starts_with('=') ? 1 : line.find_first_of(" \t="));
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
  const std::optional<double> given = parse_number(value);
  if (!given) return bad_value(key, value, "a number, such as 0.5");
  *number = *given;
  return validate(controls);
}

Status read_line(std::string_view line, std::span<const EnvironmentModel> known,
                 std::vector<EnvironmentModel>& chosen) {
  const std::string_view name = take_token(line);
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
  for (std::string_view key = take_token(line); !key.empty(); key = take_token(line)) {
    if (take_token(line) != "=") {
      return fail(ErrorCode::invalid_argument,
                  {"'", key.substr(0, longest_name),
                   "' has no value: a line has one model, and controls such as detail=0.5"});
    }
    if (Status status = set_control(controls, key, take_token(line)); !status) return status;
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
  const Result<std::string> plain = plain_text(text);
  if (!plain) return fail(ErrorCode::invalid_argument, {"line 1: ", plain.error().message});
  const std::string whole = lower_case(with_plain_spaces(*plain));
  std::vector<EnvironmentModel> chosen;
  std::size_t number = 1;
  for (std::string_view rest = whole; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    if (const Status status = read_line(line.substr(0, line.find('#')), known, chosen); !status)
      return fail(status.error().code, {"line ", number, ": ", status.error().message});
  }
  return chosen;
}

}  // namespace dtc::environment
