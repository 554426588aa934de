// The weather's work on the soil, the snow and the ice. One core does it for all, and posts what comes of it.

#include "proto/environment.pb.h"
#include "services/base/record_bytes.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/almanac.hpp"
#include "services/environment/condition_map.hpp"
#include "services/environment/models.hpp"
#include "services/environment/rain_gauge.hpp"
#include "services/environment/topsoil.hpp"

namespace dtc::environment {
namespace {

// In seconds of weathering.
constexpr double shortest_step = 300;
constexpr double longest_step = 3600;
// In seconds by the clock.
constexpr double patience = 5;  // With the core whose turn it is.
constexpr double leeway = 10;   // For a record to arrive, and for clocks to differ.

struct Field {
  CellLayout layout;
  std::vector<Topsoil> cells{Topsoil{}};
  double clock = 0;
  double age = 0;
};

RecordValue encode(const Field& field) {
  const bool is_even = std::ranges::count(field.cells, field.cells.front()) == std::ssize(field.cells);
  wire::GroundWeatherRecord record;
  encode(is_even ? CellLayout{} : field.layout, *record.mutable_layout());
  record.set_clock(field.clock);
  record.set_age(field.age);
  for (const Topsoil& soil : std::span(field.cells).first(is_even ? 1 : field.cells.size())) {
    record.add_water(soil.water);
    record.add_frost(soil.frost);
    record.add_thaw(soil.thaw);
  }
  return bytes_of(record);
}

Result<Field> decode_field(const RecordValue& value) {
  wire::GroundWeatherRecord in;
  const Result<CellLayout> layout = parse(value, in) ? decode(in.layout()) : damaged_record();
  if (!layout || static_cast<std::size_t>(in.water_size()) != layout->count() ||
      in.frost_size() != in.water_size() || in.thaw_size() != in.water_size() ||
      !finite(Vec2{in.clock(), in.age()}))
    return damaged_record();
  Field field{*layout, {}, in.clock(), in.age()};
  for (int i = 0; i < in.water_size(); ++i) {
    const auto& [water, frost, thaw] = field.cells.emplace_back(in.water(i), in.frost(i), in.thaw(i));
    if (!(water >= 0 && water <= saturating_water && thaw >= 0 && thaw <= frost && frost <= deepest_frost))
      return damaged_record();
  }
  return field;
}

class GroundWeather {
 public:
  GroundWeather(Outdoors& outdoors, Almanac& almanac, RainGauge& gauge)
      : outdoors_(outdoors), almanac_(almanac), gauge_(gauge) {}

  void initialize(const ModelEvent& event) {
    value_.clear();
    posted_.clear();
    field_ = {.clock = event.clock};
    start_from_now();
    seen_at_ = event.clock;
    calendar_set_at_ = almanac_.calendar().clock;
    due_since_ = infinity;
  }

  Status update(const ModelEvent& event) {
    const double now = event.clock;
    if (has_jumped(now)) start_from_now();
    Status status = follow(now);
    if (age_now() < field_.age - longest_step) start_from_now();
    const bool is_forced = almanac_.is_skipping();
    if (!status || age_now() - field_.age < (is_forced ? 1e-3 : shortest_step - 1e-3)) return status;
    const Result<std::shared_ptr<Noticeboard>> board = outdoors_.land().board();
    if (!board) return board.status();
    due_since_ = std::min(due_since_, now);
    const bool is_ours = almanac_.latest_writer() == (*board)->writer();
    if (!is_forced && (is_ours ? std::abs(now - field_.clock) < 1 : now - due_since_ < patience)) return {};
    due_since_ = infinity;
    if ((is_forced || almanac_.data() != 0) && (*board)->check_writing(PostingKind::weather))
      status = advance(**board, now);
    start_from_now();
    return status;
  }

 private:
  double age_now() const { return almanac_.calendar().age_at(outdoors_.clock()); }

  void start_from_now() {
    field_.age = age_now();
    gauge_.empty(field_.age);
  }

  /// No weather passes when the clock is set back or replaced, or when we hear of a calendar of long ago.
  bool has_jumped(double now) {
    const double before = std::exchange(seen_at_, now);
    const double set_at = almanac_.calendar().clock;
    const bool is_new = std::exchange(calendar_set_at_, set_at) != set_at;
    return now < before - leeway || now > before + max_time_to_pass || (is_new && set_at < before - leeway);
  }

  /// Takes over what another core, a store or a snapshot has.
  Status follow(double now) {
    if (almanac_.ground() == value_) return {};
    value_ = almanac_.ground();
    if (value_ == std::exchange(posted_, {}) && !value_.empty()) return {};
    due_since_ = infinity;
    Result<Field> field = value_.empty() ? Field{.clock = -infinity} : decode_field(value_);
    if (!field)
      return fail(field.error().code,
                  {"a peer's or a store's weathered ground is ignored: ", field.error().message});
    field_ = *std::move(field);
    // If it is over a step old, nothing has changed since, or the exercise was stopped.
    const bool is_old =
        now > field_.clock + leeway &&
        age_now() > field_.age + shortest_step + leeway * std::max(almanac_.calendar().rate, 1.0);
    if (is_old || now < field_.clock - leeway) field_.age = age_now();
    gauge_.empty(age_now());
    return {};
  }

  /// Brings it to our own cells, which a peer's need not be.
  std::vector<Topsoil> cells_in(const CellLayout& layout) const {
    std::vector<Topsoil> cells(layout.count());
    for (std::size_t i = 0; i < cells.size(); ++i)
      cells[i] = field_.cells[field_.layout.index_at(layout.centre(i))];
    return cells;
  }

  Status advance(Noticeboard& board, double now) {
    gauge_.read(age_now());
    const CellLayout& layout = gauge_.layout();
    const std::vector<Topsoil> before = cells_in(layout);
    Field next{layout, before, now, age_now()};
    const double span = almanac_.data() == 0 ? 0 : std::min(next.age - field_.age, max_time_to_pass);
    const int steps =
        static_cast<int>(std::ceil(span / std::clamp(span / 48, 2 * shortest_step, longest_step)));
    // A skip moves the time of day as far, whatever its rate.
    const double pace = almanac_.is_skipping() ? 1 : std::min(almanac_.calendar().rate, 1.0);
    has_snowed_ = false;
    Status status;
    for (int i = 0; i < steps && status; ++i) {
      const double time = std::max(outdoors_.time() - pace * span * (1 - (i + 0.5) / steps), earliest_time);
      const Result<Exposure> exposure = expose(time, span / steps);
      if (exposure) weather_cells(next, *exposure);
      status = exposure.status();
    }
    field_ = std::move(next);
    // A peer that heard only of the skip would weather that time again, in whatever weather came next.
    if (field_.cells == before && !has_snowed_ && !almanac_.is_skipping()) return status;
    ConditionMap map{layout, {}};
    for (const Topsoil& soil : field_.cells) map.conditions.push_back(condition_of(soil));
    posted_ = encode(field_);
    return first_failure({status, board.post(PostingKind::weather, ground_posting, posted_),
                          board.post(PostingKind::weather, conditions_posting, encode(map))});
  }

  void weather_cells(Field& field, const Exposure& exposure) const {
    Weather last_weather;
    Topsoil last;
    for (std::size_t i = 0; i < field.cells.size(); ++i) {
      const Weather weather = gauge_.in_cell(i);
      // Most are like the one before.
      const bool is_alike =
          std::exchange(last, field.cells[i]) == field.cells[i] && i > 0 && last_weather == weather;
      field.cells[i] = is_alike ? field.cells[i - 1] : weathered(last, weather, exposure);
      last_weather = weather;
    }
  }

  /// Lets a spell of the origin's weather act on the snow, and returns what the soil gets of it.
  Result<Exposure> expose(double time, double duration) {
    const Weather weather = gauge_.at_origin();
    const Result<Sky> sky = sky_at(outdoors_.settings().geo_origin, time, weather);
    if (!sky) return sky.error();
    Land& land = outdoors_.land();
    const Winter before = land.winter();
    const bool is_wintry = weather.snowfall > 0 || weather.temperature < 0;
    // Snow that a host has laid does not melt in a warmth that nobody asked for.
    const bool may_melt =
        (almanac_.data() & mask_of(Datum::temperature)) != 0 &&
        (before.depth > 0 || before.snowfall > 0 || (before.ice > 0 && before.ice < infinity));
    if (!is_wintry && !may_melt) return Exposure{duration, sky->shortwave, before.depth};
    const SnowWeather spell{duration,
                            std::clamp(weather.temperature, -90.0, 60.0),
                            weather.humidity,
                            std::min(0.75 * std::hypot(weather.wind_east, weather.wind_north), 100.0),
                            std::max(weather.pressure, 20'000.0),
                            std::min(sky->shortwave, 1500.0),
                            std::min(sky->longwave, 700.0),
                            weather.snowfall,
                            weather.rain};
    Status status = before.has_rules ? Status{} : land.set_snow("depth = 0");
    if (status) status = land.weather_snow({&spell, 1});
    if (!status) return status.error();
    has_snowed_ = true;
    const Winter after = land.winter();
    const double lost =
        (before.depth * before.density - after.depth * after.density) * 3600 / duration + weather.snowfall;
    return Exposure{duration, sky->shortwave, after.depth, weather.temperature > 0 ? std::max(lost, 0.0) : 0};
  }

  Outdoors& outdoors_;
  Almanac& almanac_;
  RainGauge& gauge_;
  RecordValue value_;   // That the field was last taken from.
  RecordValue posted_;  // Until it has come back.
  Field field_;
  double seen_at_ = 0;
  double calendar_set_at_ = 0;
  double due_since_ = infinity;
  bool has_snowed_ = false;
};

}  // namespace

EnvironmentModel ground_weather_model(Outdoors& outdoors, Almanac& almanac, RainGauge& gauge) {
  const auto state = std::make_shared<GroundWeather>(outdoors, almanac, gauge);
  return {.name = "ground-weather",
          .handlers = {on(ModelEventKind::initialize, state, &GroundWeather::initialize),
                       on(ModelEventKind::update, state, &GroundWeather::update)},
          .role = "ground"};
}

}  // namespace dtc::environment
