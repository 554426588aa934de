#include "adapters/dis/run_control.hpp"

#include "services/base/clocks.hpp"

namespace dtc::dis {
namespace {

constexpr std::size_t max_orders = 64;

// From SISO-REF-010.
constexpr std::uint16_t start_subject = 3;
constexpr std::uint16_t stop_subject = 4;
constexpr std::uint16_t able_to_comply = 1;
constexpr std::uint8_t termination = 2;
constexpr std::uint8_t stop_for_reset = 6;
constexpr std::uint8_t stop_for_restart = 7;

/// One for a single entity is its simulator's business.
bool is_for(const EntityId& receiver, Simulator us) {
  const auto covers = [](std::uint16_t field, std::uint16_t ours) {
    return field == ours || field == everyone;
  };
  return covers(receiver.simulator.site, us.site) && covers(receiver.simulator.application, us.application) &&
         covers(receiver.number, 0);
}

}  // namespace

std::optional<Acknowledge> RunControl::take(const auto& pdu, std::uint16_t subject, Order order) {
  if (!is_for(pdu.receiver, settings_.simulator)) return std::nullopt;
  order.time = pdu.real_time.hour * 3600.0 + seconds_of(pdu.real_time.past_hour);
  if (orders_.size() >= max_orders) orders_.erase(orders_.begin());
  orders_.push_back(order);
  return Acknowledge{{settings_.simulator}, pdu.origin, subject, able_to_comply, pdu.request};
}

std::optional<Acknowledge> RunControl::hear(const StartResume& start) {
  return take(start, start_subject, {});
}

std::optional<Acknowledge> RunControl::hear(const StopFreeze& stop) {
  Order order{.run = Run::frozen};
  if (stop.reason == termination || stop.reason == stop_for_restart) order.run = Run::ended;
  if (stop.reason == stop_for_reset) order.run = Run::reset;
  return take(stop, stop_subject, order);
}

Result<std::vector<Run>> RunControl::advance() {
  std::vector<Run> due;
  if (orders_.empty()) return due;
  double now = system_seconds();
  if (const Status told = settings_.clock(now); !told) return told.error();
  const auto is_due = [&](const Order& order) { return order.time <= now; };
  for (const Order& order : orders_) {
    if (!is_due(order)) continue;
    frozen_ = order.run != Run::started;
    due.push_back(order.run);
  }
  std::erase_if(orders_, is_due);
  return due;
}

}  // namespace dtc::dis
