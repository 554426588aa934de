// The three models that turn messages into the database's weather.

#include "services/base/vector_math.hpp"
#include "services/environment/data.hpp"
#include "services/environment/models.hpp"

namespace dtc::environment {
namespace {

void apply(const UniformWeather& message, Database& database) {
  database.set_everywhere(message.data, message.weather);
}

void apply(const ObservedWeather& message, Database& database) {
  const auto set_within = [&](double radius, const auto& is_reached) {
    const Box2 area = around(message.at, radius);
    database.edit({with_z(area.min, -infinity), with_z(area.max, infinity)}, finest_level, message.data,
                  [&](const Box3& cell, Weather& weather) {
                    weather = message.weather;
                    return is_reached(plan(centre_of(cell)));
                  });
  };
  set_within(0, [](Vec2 /*centre*/) { return true; });
  set_within(message.radius, [&](Vec2 centre) { return length(centre - message.at) <= message.radius; });
}

/// Along one axis of a grid: the value before a place, the one after, and the share of the second.
struct Bracket {
  Bracket(double steps, std::uint32_t count, bool is_nearest) {
    const double within = std::clamp(is_nearest ? std::round(steps) : steps, 0.0, count - 1.0);
    const auto before = static_cast<std::uint32_t>(within);
    index = {before, std::min(before + 1, count - 1)};
    weight = {1 - (within - before), within - before};
  }
  std::array<std::uint32_t, 2> index{};
  std::array<double, 2> weight{};
};

double interpolate(const GriddedWeather& grid, const Vec3& steps) {
  const bool is_nearest = is_choice(grid.datum);
  const Bracket x(steps.x, grid.columns, is_nearest);
  const Bracket y(steps.y, grid.rows, is_nearest);
  const Bracket z(steps.z, grid.layers, is_nearest);
  double sum = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const unsigned i = corner & 1U;
    const unsigned j = corner >> 1U & 1U;
    const unsigned k = corner >> 2U;
    sum += x.weight[i] * y.weight[j] * z.weight[k] *
           grid.values[(z.index[k] * grid.rows + y.index[j]) * grid.columns + x.index[i]];
  }
  return sum;
}

void apply(const GriddedWeather& grid, Database& database, double ground_level) {
  const Vec2 low = plan(grid.first) - plan(grid.step) * 0.5;
  const Vec2 high = low + Vec2{grid.step.x * grid.columns, grid.step.y * grid.rows};
  const bool is_flat = database.grid().layers == 1;
  const auto set = [&](const Box3& cell, Weather& weather) {
    // The one layer of a flat database is the weather at the ground.
    const Vec3 centre = is_flat ? with_z(plan(centre_of(cell)), ground_level) : centre_of(cell);
    if (!overlap({low, high}, around(plan(centre), 0))) return false;
    const Vec3 offset = centre - grid.first;
    put(weather, grid.datum,
        interpolate(grid, {offset.x / grid.step.x, offset.y / grid.step.y, offset.z / grid.step.z}));
    return true;
  };
  database.edit({with_z(low, -infinity), with_z(high, infinity)}, finest_level, mask_of(grid.datum), set);
}

template <class Form>
EnvironmentModel weather_model(const char* name, Outdoors& outdoors) {
  const HandleEvent hear([&outdoors](const ModelEvent& event) {
    const Form* message = std::get_if<Form>(event.weather);
    if (message == nullptr) return;
    outdoors.change_weather([&](Database& database) {
      if constexpr (std::is_same_v<Form, GriddedWeather>) {
        apply(*message, database, outdoors.ground_level());
      } else {
        apply(*message, database);
      }
    });
  });
  return {.name = name, .handlers = {{ModelEventKind::environment_message, hear}}};
}

}  // namespace

EnvironmentModel uniform_weather_model(Outdoors& outdoors) {
  return weather_model<UniformWeather>("uniform-weather", outdoors);
}

EnvironmentModel observed_weather_model(Outdoors& outdoors) {
  return weather_model<ObservedWeather>("observed-weather", outdoors);
}

EnvironmentModel gridded_weather_model(Outdoors& outdoors) {
  return weather_model<GriddedWeather>("gridded-weather", outdoors);
}

}  // namespace dtc::environment
