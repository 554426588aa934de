#pragma once

#include <map>

#include "adapters/dis/grid_reader.hpp"
#include "adapters/dis/told_weather.hpp"

namespace dtc::dis {

/// The Gridded Data of other simulators. Weather replicates, so only the gateway that computes takes it in.
class HeardWeather {
 public:
  HeardWeather(const Ties& ties, ToldWeather& told) : ties_(ties), told_(told) {}

  void hear(const GriddedData& pdu);
  /// Takes in one sample at most, so that a frame is not held up.
  Status advance();
  void forget();

 private:
  struct Field {
    std::map<std::uint16_t, GriddedData> parts;  // Of a sample that is not yet whole, by their numbers.
    std::optional<GridReader> waiting;
    std::uint64_t digest = 0;  // Of the last whole sample.
    std::size_t size = 0;      // The values in `parts`.
    std::uint64_t heard = 0;   // By the count of PDUs, as is the next.
    std::uint64_t joined = 0;
  };

  const GridSample* meaning_of(std::uint16_t sample_type) const;
  /// Drops the fields that have been silent for longest, until the rest are within the limits.
  void make_room();
  void join(Field& field);
  /// In the terms of a grid, the centre of each cell in plan.
  const std::vector<Bearings>& cells(bool geographic);
  Result<std::vector<GriddedWeather>> resample(const GridReader& grid);

  const Ties& ties_;
  ToldWeather& told_;
  std::map<std::pair<EntityId, std::uint16_t>, Field> fields_;
  std::array<std::vector<Bearings>, 2> cells_;
  std::uint64_t pdus_ = 0;
};

}  // namespace dtc::dis
