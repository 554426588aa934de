#include "adapters/proxy/client/forecaster.hpp"

namespace dtc::proxy {
namespace {

thread_local Forecaster* listening = nullptr;

}  // namespace

Forecaster::Recording::Recording(Forecaster* forecaster) : outer_(std::exchange(listening, forecaster)) {}

Forecaster::Recording::~Recording() {
  listening = outer_;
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
  if (!command) return {};
  return SupplyTriangles([this, command = std::move(command)](const Box2& area, std::vector<Triangle>& all) {
    const std::ptrdiff_t before = std::ssize(all);
    Status status = command(area, all);
    if (listening == this && !is_full())
      add(AskTriangles{area},
          {status, std::vector(all.begin() + std::min(before, std::ssize(all)), all.end())});
    return status;
  });
}

bool Forecaster::add(const Question& question, const Answer& answer) {
  Forecast forecast{hash_of(question), encode(answer), std::holds_alternative<AskConditions>(question)};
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
