#include "adapters/viewer/talk/requests.hpp"

#include <nlohmann/json.hpp>

#include "adapters/scenario/enum_names.hpp"
#include "adapters/viewer/talk/reports.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::viewer {
namespace {

using Json = nlohmann::json;

constexpr double farthest = 1e6;  // m from the origin.
constexpr std::size_t max_probes = 1000;
constexpr double max_sea_side = 256;           // Columns or rows.
constexpr double longest_skip = 7 * 86'400.0;  // s

std::optional<Datum> datum_named(std::string_view name) {
  for (std::size_t i = 0; i < weather_data_count; ++i) {
    if (name_of(static_cast<Datum>(i)) == name) return static_cast<Datum>(i);
  }
  return std::nullopt;
}

/// Reads a message's fields, and keeps the first thing that is wrong with them.
class Fields {
 public:
  explicit Fields(const Json& message) : message_(message) {}

  const Status& status() const { return status_; }
  bool has(const char* key) const { return !field(key).is_null(); }

  double number(const char* key, double low, double high) { return number(field(key), key, low, high); }
  std::optional<double> number_if_given(const char* key, double low, double high) {
    return has(key) ? std::optional(number(key, low, high)) : std::nullopt;
  }
  Vec2 place(const char* key) { return plan(point(field(key), key, 2)); }
  Vec3 point(const char* key) { return point(field(key), key, 3); }
  std::string text(const char* key) {
    return expect(field(key).is_string(), key, "text") ? field(key).get<std::string>().substr(0, 100) : "";
  }
  bool flag(const char* key) {
    return expect(field(key).is_boolean(), key, "true or false") && field(key) == true;
  }
  std::optional<bool> flag_if_given(const char* key) {
    return has(key) ? std::optional(flag(key)) : std::nullopt;
  }
  std::optional<Spectrum> spectrum_if_given(const char* key) {
    if (!has(key)) return std::nullopt;
    const auto* found = std::ranges::find(scenario::spectrum_names, text(key));
    expect(found != scenario::spectrum_names.end(), key, "pierson-moskowitz, jonswap or measured");
    return static_cast<Spectrum>(found - scenario::spectrum_names.begin());
  }
  std::vector<Vec2> places(const char* key) {
    std::vector<Vec2> found;
    if (!expect(field(key).is_array() && field(key).size() <= max_probes, key,
                "a list of up to 1,000 places"))
      return found;
    for (const Json& each : field(key)) found.push_back(plan(point(each, key, 2)));
    return found;
  }
  UniformWeather weather(const char* key) {
    UniformWeather found{.data = 0};
    if (!expect(field(key).is_object() && !field(key).empty(), key, "an object with some weather"))
      return found;
    for (const auto& [name, value] : field(key).items()) {
      const std::optional<Datum> datum = datum_named(name);
      if (!datum) note(fail(ErrorCode::invalid_argument, {"there is no datum '", name.substr(0, 100), "'"}));
      if (!datum || !expect(value.is_number(), name.c_str(), "a number")) break;
      note(set_value(found.weather, *datum, value.get<double>()));
      found.data |= mask_of(*datum);
    }
    return found;
  }
  template <class Row>
  Row row(const Result<Row>& found) {
    note(found.status());
    return found ? *found : Row{};
  }
  void limit_length(Vec2 from, Vec2 to, double longest) {
    note(check_range("its length", length(to - from), 0, longest));
  }

 private:
  const Json& field(const char* key) const {
    static const Json none;
    const auto found = message_.find(key);
    return found == message_.end() ? none : *found;
  }
  void note(Status status) {
    if (status_) status_ = std::move(status);
  }
  bool expect(bool holds, const char* key, const char* kind) {
    if (!holds) note(fail(ErrorCode::invalid_argument, {key, " must be ", kind}));
    return holds;
  }
  double number(const Json& value, const char* key, double low, double high) {
    if (!expect(value.is_number(), key, "a number")) return 0;
    note(check_range(key, value.get<double>(), low, high));
    return status_ ? value.get<double>() : 0;
  }
  Vec3 point(const Json& value, const char* key, std::size_t size) {
    if (!expect(value.is_array() && value.size() == size, key, size == 2 ? "[x, y]" : "[x, y, z]")) return {};
    const auto at = [&](std::size_t i) { return i < size ? number(value[i], key, -farthest, farthest) : 0; };
    return {at(0), at(1), at(2)};
  }

  const Json& message_;
  Status status_;
};

std::optional<ViewRequest> view_request(std::string_view type, Fields& in) {
  if (type == "eye") return Eye{in.point("at"), in.number("number", 0, 1e15)};
  if (type == "applied") return Applied{};
  if (type == "probe")
    return Probe{in.number("id", -1e15, 1e15), in.places("at"), in.flag_if_given("sea").value_or(false)};
  if (type == "seaView")
    return SeaView{.eye = in.point("at"),
                   .field = 360,
                   .farthest = 20'000,
                   .columns = static_cast<std::uint32_t>(in.number("columns", 8, max_sea_side)),
                   .rows = static_cast<std::uint32_t>(in.number("rows", 8, max_sea_side)),
                   .shade = false};
  if (type != "budgets") return std::nullopt;
  return Budgets{.max_error = in.number("maxError", 0.001, 10),
                 .error_per_distance = in.number("errorPerDistance", 0, 1),
                 .max_triangles = in.has("maxTriangles")
                                      ? static_cast<std::size_t>(in.number("maxTriangles", 0, 1e9))
                                      : unlimited,
                 .max_time = in.number("maxTime", 0, 1)};
}

std::optional<WorldRequest> world_request(std::string_view type, Fields& in) {
  if (type == "drive")
    return Drive{in.text("vehicle"),
                 {in.number("throttle", -1, 1), in.number("steer", -1, 1), in.number("blade", -1, 1)}};
  if (type == "recover")
    return Recover{in.text("vehicle"), in.has("at") ? std::optional(in.place("at")) : std::nullopt};
  if (type == "blast") return Explosion{in.place("at"), in.number("tnt", 0, 2000)};
  if (type == "pause") return Pause{in.flag("paused")};
  if (type == "scrub") return Scrub{in.number_if_given("time", -1e12, 1e12)};
  if (type == "save") return SaveGround{};
  if (type == "reset") return Reset{};
  if (type == "winter") return SetWinter{in.flag("on"), in.number_if_given("depth", 0, 2)};
  if (type == "sea")
    return SetSea{in.number_if_given("level", -1e4, 1e4), in.number_if_given("swell", 0, 15),
                  in.spectrum_if_given("spectrum"), in.flag_if_given("frozen")};
  if (type != "trench") return std::nullopt;
  const Trench trench{in.place("from"), in.place("to"), in.number("width", 0.1, 10),
                      in.number("depth", 0.05, 5)};
  in.limit_length(trench.from, trench.to, 200);
  return trench;
}

std::optional<EnvironmentRequest> environment_request(std::string_view type, Fields& in) {
  if (type == "time")
    return SetTime{in.number_if_given("time", earliest_time, latest_time),
                   in.number_if_given("rate", 0, 3600)};
  if (type == "weather") return in.weather("data");
  if (type == "skip") return Skip{in.number("seconds", 0, longest_skip)};
  if (type == "putOut") return PutOut{};
  if (type == "smoke")
    return Release{in.row(standard_smoke_source(in.text("name"))), with_z(in.place("at"), 0)};
  if (type != "flare") return std::nullopt;
  const FlareRound round = in.row(standard_flare_round(in.text("name")));
  return Release{round, with_z(in.place("at"), round.height)};
}

std::optional<ScoutRequest> scout_request(std::string_view type, Fields& in) {
  if (type == "costs") return ShowCosts{in.has("mover") ? std::optional(in.text("mover")) : std::nullopt};
  if (type == "sight") {
    const SightLine line{in.point("from"), in.point("to"), true};
    in.limit_length(plan(line.from), plan(line.to), 20'000);
    return line;
  }
  if (type != "route") return std::nullopt;
  PlanRoute route{in.place("from"), in.place("to"), in.text("mover")};
  in.limit_length(route.from, route.to, 10'000);
  return route;
}

}  // namespace

Result<Request> read_request(std::string_view json) {
  const Json message = Json::parse(json, nullptr, false);
  if (!message.is_object()) return fail(ErrorCode::bad_message, {"a message must be a JSON object"});
  Fields in(message);
  const std::string type = in.text("type");
  if (!in.status()) return fail(ErrorCode::bad_message, {"a message's ", in.status().error().message});
  std::optional<Request> request;
  if (auto own = view_request(type, in)) request = *std::move(own);
  if (auto own = world_request(type, in)) request = *std::move(own);
  if (auto own = environment_request(type, in)) request = WorldRequest(*std::move(own));
  if (auto own = scout_request(type, in)) request = *std::move(own);
  if (!request) return fail(ErrorCode::bad_message, {"there is no message '", type, "'"});
  if (!in.status()) return fail(ErrorCode::bad_message, {type, ": ", in.status().error().message});
  return *std::move(request);
}

}  // namespace dtc::viewer
