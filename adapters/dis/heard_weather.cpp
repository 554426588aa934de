#include "adapters/dis/heard_weather.hpp"

#include <utility>

#include <dtc/weather_feed.hpp>

namespace dtc::dis {
namespace {

constexpr std::size_t max_fields = 64;
constexpr std::size_t max_field_values = 1U << 19U;
constexpr std::size_t part_overhead = 64;  // In values, so that empty PDUs count too.

bool is_choice(Datum datum) {
  return datum == Datum::aerosol || datum == Datum::low_form || datum == Datum::stability;
}

/// A wind is read along east and north. What the grid lacks of it stays as it was.
void turn_wind(const Bearings& cell, DataMask given, const Weather& before, Weather& read) {
  const Vec2 former = cell.to_true({before.wind_east, before.wind_north});
  const Vec2 wind = cell.to_local({(given & mask_of(Datum::wind_east)) != 0 ? read.wind_east : former.x,
                                   (given & mask_of(Datum::wind_north)) != 0 ? read.wind_north : former.y});
  read.wind_east = within_range(Datum::wind_east, wind.x);
  read.wind_north = within_range(Datum::wind_north, wind.y);
}

}  // namespace

const GridSample* HeardWeather::meaning_of(std::uint16_t sample_type) const {
  const std::vector<GridSample>& samples = ties_.link.samples;
  const auto row = std::find_if(samples.rbegin(), samples.rend(),
                                [&](const GridSample& sample) { return sample.type == sample_type; });
  return row == samples.rend() ? nullptr : &*row;
}

void HeardWeather::hear(const GriddedData& pdu) {
  if (ties_.election.has_gateway(pdu.id.simulator)) return;
  if (std::ranges::none_of(pdu.components,
                           [&](const GridValues& data) { return meaning_of(data.sample_type); })) {
    ++ties_.station.counts.unknown_processes;
    return;
  }
  Field& field = fields_[{pdu.id, pdu.field}];
  field.heard = ++pdus_;
  const GriddedData& other = field.parts.empty() ? pdu : field.parts.begin()->second;
  if (field.parts.empty() || other.total != pdu.total || other.sample_time.hour != pdu.sample_time.hour ||
      other.sample_time.past_hour != pdu.sample_time.past_hour) {
    field.parts.clear();
    field.size = 0;
  }
  if (field.parts.try_emplace(pdu.number, pdu).second) {
    for (const GridValues& data : pdu.components) field.size += data.values.size() + part_overhead;
    for (const GridAxis& axis : pdu.axes) field.size += axis.places.size() + part_overhead;
  }
  if (field.size > max_field_values) {
    ++ties_.station.counts.refused;
    field.parts.clear();
  } else if (field.parts.size() >= pdu.total) {
    join(field);
  }
  make_room();
}

void HeardWeather::make_room() {
  if (fields_.size() > max_fields)
    fields_.erase(
        std::ranges::min_element(fields_, {}, [](const auto& entry) { return entry.second.heard; }));
}

void HeardWeather::join(Field& field) {
  std::vector<GriddedData> parts;
  for (auto& [number, part] : field.parts) parts.push_back(std::move(part));
  field.parts.clear();
  std::optional<GridReader> grid = GridReader::join(parts);
  if (!grid) {
    ++ties_.station.counts.refused;
    return;
  }
  for (const std::uint16_t type : grid->sample_types()) {
    if (const GridSample* sample = meaning_of(type)) told_.yield(mask_of(sample->datum));
  }
  if (const std::uint64_t digest = grid->digest(); std::exchange(field.digest, digest) == digest) {
    ++ties_.station.counts.repeats;
    return;
  }
  field.waiting = std::move(grid);
  field.joined = pdus_;
}

Status HeardWeather::advance() {
  Field* next = nullptr;
  for (auto& [key, field] : fields_) {
    if (ties_.election.follows()) field.waiting.reset();
    if (field.waiting && (!next || field.joined < next->joined)) next = &field;
  }
  if (!next || !ties_.election.leads()) return {};
  const Result<std::vector<GriddedWeather>> grids = resample(*std::exchange(next->waiting, std::nullopt));
  if (!grids) return grids.status();
  Counts& counts = ties_.station.counts;
  if (grids->empty()) {
    ++counts.elsewhere;
    return {};
  }
  std::vector<WeatherMessage> messages;
  DataMask data = 0;
  for (const GriddedWeather& grid : *grids) {
    add_in_parts(grid, messages);
    data |= mask_of(grid.datum);
  }
  told_.notice();
  Status sent = ties_.environment.send(messages);
  told_.notice(sent ? data : 0);
  ++(sent ? counts.grids : counts.refused);
  return sent.is(ErrorCode::limit_exceeded) || sent.is(ErrorCode::invalid_argument) ? Status{} : sent;
}

const std::vector<Bearings>& HeardWeather::cells(bool geographic) {
  std::vector<Bearings>& cells = cells_.at(geographic ? 1 : 0);
  if (!cells.empty()) return cells;
  const GriddedWeather all = centres_of(ties_.environment.settings().grid);
  for (std::size_t i = 0; i < std::size_t{all.columns} * all.rows; ++i) {
    const Vec2 at = plan(place_of(all, i));
    const Bearings plain{with_z(at, 0), at, {0, 1}};
    // A cell that is off the map gets a latitude that no grid has.
    cells.push_back(geographic
                        ? bearings_at(ties_.station.geodesy, at).value_or(Bearings{{1000, 0, 0}, at, {0, 1}})
                        : plain);
  }
  return cells;
}

Result<std::vector<GriddedWeather>> HeardWeather::resample(const GridReader& grid) {
  const std::vector<Bearings>& plan_cells = cells(grid.is_geographic());
  WeatherGrid shape = ties_.environment.settings().grid;
  const std::size_t stride = shape.columns;
  const auto place_in_plan = [&](std::size_t i) {
    const std::size_t row = i / stride;
    return Vec2{static_cast<double>(i % stride), static_cast<double>(row)};
  };
  Box2 covered = nowhere;
  for (std::size_t i = 0; i < plan_cells.size(); ++i) {
    if (grid.covers(plan_cells[i].geodetic)) covered = joined(covered, place_in_plan(i));
  }
  if (covered == nowhere) return std::vector<GriddedWeather>();
  if (grid.is_flat()) shape.layers = 1;
  GriddedWeather blank = centres_of(shape);
  const auto corner =
      static_cast<std::size_t>(covered.min.y) * stride + static_cast<std::size_t>(covered.min.x);
  blank.first = place_of(blank, corner);
  blank.columns = static_cast<std::uint32_t>(covered.max.x - covered.min.x) + 1;
  blank.rows = static_cast<std::uint32_t>(covered.max.y - covered.min.y) + 1;
  blank.values.resize(std::size_t{blank.columns} * blank.rows * blank.layers);

  std::map<Datum, std::pair<std::size_t, const GridSample*>> components;
  DataMask given = 0;
  for (std::size_t c = 0; c < grid.sample_types().size(); ++c) {
    const GridSample* sample = meaning_of(grid.sample_types()[c]);
    if (!sample) continue;
    components[sample->datum] = {c, sample};
    given |= mask_of(sample->datum);
  }
  const bool windy = (given & wind_data) != 0;
  std::vector<GriddedWeather> grids;
  for (std::size_t i = 0; i < weather_data_count; ++i) {
    blank.datum = static_cast<Datum>(i);
    if (((windy ? given | wind_data : given) & mask_of(blank.datum)) != 0) grids.push_back(blank);
  }
  for (std::size_t i = 0; i < blank.values.size(); ++i) {
    const Bearings& cell = plan_cells[corner + i / blank.columns % blank.rows * stride + i % blank.columns];
    const Vec3 at = place_of(blank, i);
    const Result<Weather> before = windy ? ties_.environment.weather(at) : Weather{};
    if (!before) return before.error();
    Weather read;
    for (const auto& [datum, source] : components) {
      const double value = grid.value(source.first, cell.geodetic + Vec3{0, 0, at.z}, !is_choice(datum));
      const Status set =
          set_value(read, datum, within_range(datum, value * source.second->scale + source.second->offset));
      if (!set) return set.error();
    }
    if (windy) turn_wind(cell, given, *before, read);
    for (GriddedWeather& out : grids) out.values[i] = static_cast<float>(value_of(read, out.datum));
  }
  return grids;
}

void HeardWeather::forget() {
  fields_.clear();
}

}  // namespace dtc::dis
