#include "adapters/proxy/client/forecaster.hpp"

namespace dtc::proxy {
namespace {

thread_local Forecaster* listening = nullptr;

}  // namespace

Forecaster::Recording::Recording(Forecaster* forecaster) : outer_(std::exchange(listening, forecaster)) {}

Forecaster::Recording::~Recording() {
  listening = outer_;
}

bool Forecaster::is_recording() {
  return listening != nullptr;
}

template <class Ask, class C>
C Forecaster::by_place(C command) {
  if (!command) return {};
  return C([this, command = std::move(command)](std::span<const Vec2> at, auto values) {
    Status status = command(at, values);
    if (listening == this && !is_full())
      add(Ask{{at.begin(), at.end()}}, {status, std::vector(values.begin(), values.end())});
    return status;
  });
}

template <class Ask, class C>
C Forecaster::by_area(C command) {
  if (!command) return {};
  return C([this, command = std::move(command)](const Box2& area, auto& all) {
    const std::ptrdiff_t before = std::ssize(all);
    Status status = command(area, all);
    if (listening == this && !is_full())
      add(Ask{area}, {status, std::vector(all.begin() + std::min(before, std::ssize(all)), all.end())});
    return status;
  });
}

SupplyHeights Forecaster::recorded(SupplyHeights command) {
  return by_place<AskHeights>(std::move(command));
}

SupplyProfiles Forecaster::recorded(SupplyProfiles command) {
  return by_place<AskProfiles>(std::move(command));
}

SupplyConditions Forecaster::recorded(SupplyConditions command) {
  return by_place<AskConditions>(std::move(command));
}

SupplyTriangles Forecaster::recorded(SupplyTriangles command) {
  return by_area<AskTriangles>(std::move(command));
}

SupplyFeatures Forecaster::recorded(SupplyFeatures command) {
  return by_area<AskFeatures>(std::move(command));
}

SupplySnow Forecaster::recorded(SupplySnow command) {
  if (!command) return {};
  return SupplySnow(
      [this, command = std::move(command)](std::span<const Vec2> at, std::span<SnowLayer> layers) {
        if (listening != this || is_full()) return command(at, layers);
        const Question question = AskSnow{{at.begin(), at.end()}, {layers.begin(), layers.end()}};
        Status status = command(at, layers);
        add(question, {status, std::vector(layers.begin(), layers.end())});
        return status;
      });
}

bool Forecaster::add(const Question& question, const Answer& answer) {
  Forecast forecast{hash_of(question), encode(answer), topic_of(question)};
  if (forecast.answer.size() > max_part_size) return false;
  size_ += forecast.answer.size() + sizeof forecast;
  forecasts_.push_back(std::move(forecast));
  return true;
}

std::vector<Forecast> Forecaster::take() {
  size_ = 0;
  return std::exchange(forecasts_, {});
}

}  // namespace dtc::proxy
