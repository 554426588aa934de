#include "rti.hpp"

#include <stdexcept>

namespace rti {
namespace {

bool overlap(const Region& a, const Region& b) {
  const auto meet = [](Range x, Range y) { return x.lower < y.upper && y.lower < x.upper; };
  return meet(a.east, b.east) && meet(a.north, b.north) && meet(a.reader, b.reader);
}

}  // namespace

Federation::Federation(double loss)
    : loses_(loss), thread_([this](const std::stop_token& stop) { deliver(stop); }) {}

void Federation::subscribe_with_region(FederateAmbassador& federate, const Region& region) {
  const std::scoped_lock lock(mutex_);
  subscribers_[&federate] = region;
}

void Federation::resign(FederateAmbassador& federate) {
  const std::scoped_lock lock(mutex_);
  subscribers_.erase(&federate);
}

void Federation::send_with_region(FederateAmbassador& sender, std::span<const std::byte> payload,
                                  const Region& region) {
  if (payload.size() > max_payload) throw std::length_error("the interaction does not fit in a datagram");
  const std::scoped_lock lock(mutex_);
  queue_.push_back({&sender, {payload.begin(), payload.end()}, region});
  changed_.notify_all();
}

void Federation::advance(double seconds) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return queue_.empty(); });
  time_ += seconds;
}

void Federation::deliver(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !queue_.empty(); })) {
    const Interaction& next = queue_.front();
    for (const auto& [federate, region] : subscribers_) {
      if (federate == next.sender || !overlap(region, next.region)) continue;
      if (loses_(random_)) {
        ++lost_;
      } else {
        federate->receive_interaction(next.payload);
      }
    }
    queue_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace rti
