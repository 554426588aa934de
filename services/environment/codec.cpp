#include "services/environment/codec.hpp"

#include "proto/environment.pb.h"
#include "services/base/record_bytes.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"
#include "services/environment/sources.hpp"

namespace dtc::environment {
namespace {

using Doubles = google::protobuf::RepeatedField<double>;
using SmokeRecord = wire::EffectRecord::Smoke;
using FlareRecord = wire::EffectRecord::Flare;
using UniformRecord = wire::WeatherRecord::Uniform;

constexpr double latest_clock = 1e12;
constexpr std::uint64_t highest_rank = std::uint64_t{1} << 62U;

void write(const auto& values, auto* out) {
  out->Add(std::begin(values), std::end(values));
}

void write(const Vec3& v, Doubles* out) {
  write(std::array{v.x, v.y, v.z}, out);
}

/// What is missing is NaN, which no check lets pass.
template <class Array>
Array read_array(const auto& in) {
  Array values;
  values.fill(std::numeric_limits<typename Array::value_type>::quiet_NaN());
  std::copy_n(in.begin(), std::min<std::size_t>(in.size(), values.size()), values.begin());
  return values;
}

Vec3 read_vec3(const Doubles& in) {
  const auto [x, y, z] = read_array<std::array<double, 3>>(in);
  return {x, y, z};
}

void write(const Weather& weather, DataMask data, UniformRecord& out) {
  out.set_data(data);
  for_each_datum(data, [&](Datum datum) { out.add_values(value_of(weather, datum)); });
}

void write(const UniformWeather& message, wire::WeatherRecord& out) {
  write(message.weather, message.data, *out.mutable_uniform());
}

void write(const ObservedWeather& message, wire::WeatherRecord& record) {
  auto& out = *record.mutable_observed();
  write(message.weather, message.data, *out.mutable_weather());
  out.set_x(message.at.x);
  out.set_y(message.at.y);
  out.set_radius(message.radius);
}

void write(const GriddedWeather& grid, wire::WeatherRecord& record) {
  auto& out = *record.mutable_gridded();
  out.set_datum(static_cast<std::uint32_t>(grid.datum));
  write(grid.first, out.mutable_first());
  write(grid.step, out.mutable_step());
  write(std::array{grid.columns, grid.rows, grid.layers}, out.mutable_counts());
  write(grid.values, out.mutable_values());
}

// Data that a later version adds come last, and are left out.
Result<UniformWeather> read(const UniformRecord& in) {
  if (in.values_size() != std::popcount(in.data())) return damaged_record();
  UniformWeather message{.data = in.data() & all_weather};
  Status status;
  int next = 0;
  for_each_datum(message.data, [&](Datum datum) {
    if (status) status = set_value(message.weather, datum, in.values(next++));
  });
  if (!status) return status.error();
  return message;
}

Result<WeatherMessage> read(const wire::WeatherRecord& record) {
  if (record.has_gridded()) {
    const auto& in = record.gridded();
    if (in.counts_size() != 3 || in.datum() >= weather_data_count) return damaged_record();
    return WeatherMessage(GriddedWeather{static_cast<Datum>(in.datum()),
                                         read_vec3(in.first()),
                                         read_vec3(in.step()),
                                         in.counts(0),
                                         in.counts(1),
                                         in.counts(2),
                                         {in.values().begin(), in.values().end()}});
  }
  const auto& station = record.observed();
  const Result<UniformWeather> said = read(record.has_uniform() ? record.uniform() : station.weather());
  if (!said) return said.error();
  if (record.has_uniform()) return WeatherMessage(*said);
  return WeatherMessage(
      ObservedWeather{said->weather, said->data, {station.x(), station.y()}, station.radius()});
}

void write(const SmokeSource& source, wire::EffectRecord& record) {
  SmokeRecord& out = *record.mutable_smoke();
  out.set_name(source.name);
  write(source.extinction, out.mutable_extinction());
  out.set_dry_yield(source.dry_yield);
  out.set_humid_yield(source.humid_yield);
  out.set_burst_mass(source.burst_mass);
  out.set_burst_heat(source.burst_heat);
  out.set_burn_mass(source.burn_mass);
  out.set_burn_time(source.burn_time);
  out.set_burn_heat(source.burn_heat);
  out.set_radius(source.radius);
  out.set_settling(source.settling);
  out.set_lifetime(source.lifetime);
  out.set_flame(source.flame);
  write(source.colour, out.mutable_colour());
  out.set_is_dust(source.is_dust);
}

SmokeSource read(const SmokeRecord& in) {
  return {in.name(),       read_array<Bands>(in.extinction()),
          in.dry_yield(),  in.humid_yield(),
          in.burst_mass(), in.burst_heat(),
          in.burn_mass(),  in.burn_time(),
          in.burn_heat(),  in.radius(),
          in.settling(),   in.lifetime(),
          in.flame(),      read_array<Colour>(in.colour()),
          in.is_dust()};
}

void write(const FlareRound& round, wire::EffectRecord& record) {
  FlareRecord& out = *record.mutable_flare();
  out.set_name(round.name);
  out.set_intensity(round.intensity);
  out.set_burn_time(round.burn_time);
  out.set_descent(round.descent);
  out.set_cone(round.cone);
  out.set_height(round.height);
  write(round.colour, out.mutable_colour());
  out.set_is_flash(round.is_flash);
}

FlareRound read(const FlareRecord& in) {
  return {in.name(),
          in.intensity(),
          in.burn_time(),
          in.descent(),
          in.cone(),
          in.height(),
          read_array<Colour>(in.colour()),
          in.is_flash()};
}

template <class T>
Result<T> checked(T value, const Status& status) {
  if (!status) return status.error();
  return value;
}

Status check_clock(double clock) {
  return check_range("its clock", clock, 0, latest_clock);
}

}  // namespace

RecordValue encode(const RankedWeather& weather) {
  wire::WeatherRecord record;
  record.set_rank(weather.rank);
  if (weather.message) std::visit([&](const auto& form) { write(form, record); }, *weather.message);
  return bytes_of(record);
}

Result<RankedWeather> decode_weather(std::span<const std::byte> value) {
  wire::WeatherRecord record;
  if (!parse(value, record) || record.rank() > highest_rank) return damaged_record();
  if (record.form_case() == wire::WeatherRecord::FORM_NOT_SET) return RankedWeather{record.rank()};
  Result<WeatherMessage> message = read(record);
  if (const Status status = message ? validate(*message) : message.status(); !status) return status.error();
  return RankedWeather{record.rank(), std::make_shared<const WeatherMessage>(*std::move(message))};
}

RecordValue encode(const Calendar& calendar) {
  wire::CalendarRecord record;
  record.set_clock(calendar.clock);
  record.set_utc(calendar.utc);
  record.set_rate(calendar.rate);
  record.set_age(calendar.age);
  RecordValue value = bytes_of(record);
  // A message of zeros has no bytes, which would be a deletion.
  if (value.empty()) record.set_age(std::numeric_limits<double>::min());
  return value.empty() ? bytes_of(record) : value;
}

Result<Calendar> decode_calendar(std::span<const std::byte> value) {
  if (value.empty()) return Calendar{};
  wire::CalendarRecord in;
  if (!parse(value, in)) return damaged_record();
  return checked(
      Calendar{in.clock(), in.utc(), in.rate(), in.age()},
      first_failure({check_clock(in.clock()), check_range("its time", in.utc(), earliest_time, latest_time),
                     check_range("its rate", in.rate(), 0, fastest_time),
                     check_range("its age", in.age(), -1e17, 1e17)}));
}

RecordValue encode(const CloudDrift& drift) {
  wire::CloudDriftRecord record;
  record.set_clock(drift.clock);
  record.set_x(drift.offset.x);
  record.set_y(drift.offset.y);
  record.set_speed_x(drift.velocity.x);
  record.set_speed_y(drift.velocity.y);
  return bytes_of(record);
}

Result<CloudDrift> decode_drift(std::span<const std::byte> value) {
  wire::CloudDriftRecord in;
  if (!parse(value, in)) return damaged_record();
  const CloudDrift drift{in.clock(), {in.x(), in.y()}, {in.speed_x(), in.speed_y()}};
  return checked(drift, first_failure({check_clock(drift.clock),
                                       check_range("its offset", length(drift.offset), 0, 1e15),
                                       check_range("its speed", length(drift.velocity), 0, 400)}));
}

RecordValue encode(const Effect& effect) {
  wire::EffectRecord record;
  record.set_id(effect.id);
  record.set_start(effect.start);
  record.set_stop(effect.stop);
  write(effect.at, record.mutable_at());
  write(effect.velocity, record.mutable_velocity());
  record.set_amount(effect.amount);
  std::visit([&](const auto& source) { write(source, record); }, effect.source);
  return bytes_of(record);
}

RecordValue encode(const TimedEntity& entity) {
  const EntityReport& report = entity.report;
  wire::EffectRecord record;
  record.set_id(report.id);
  record.set_start(entity.clock);
  write(std::array{report.at.x, report.at.y}, record.mutable_at());
  write(std::array{report.velocity.x, report.velocity.y}, record.mutable_velocity());
  record.mutable_entity()->set_mass(report.mass);
  record.mutable_entity()->set_width(report.width);
  record.mutable_entity()->set_tracked(report.tracked);
  return bytes_of(record);
}

Result<ModelMessage> decode_effect(std::span<const std::byte> value) {
  wire::EffectRecord in;
  if (!parse(value, in) || in.source_case() == wire::EffectRecord::SOURCE_NOT_SET) return damaged_record();
  const Vec3 at = read_vec3(in.at());
  const Vec3 velocity = read_vec3(in.velocity());
  if (in.has_entity()) {
    const auto& body = in.entity();
    const EntityReport report{in.id(), plan(at), plan(velocity), body.mass(), body.width(), body.tracked()};
    return checked<ModelMessage>(TimedEntity{report, in.start()},
                                 first_failure({validate(report), check_clock(in.start())}));
  }
  if (in.id() == 0) return damaged_record();
  Effect effect{.id = in.id(),
                .at = at,
                .velocity = velocity,
                .amount = in.amount(),
                .start = in.start(),
                .stop = in.stop()};
  if (in.has_smoke()) effect.source = read(in.smoke());
  if (in.has_flare()) effect.source = read(in.flare());
  return checked<ModelMessage>(effect, validate(effect));
}

}  // namespace dtc::environment
