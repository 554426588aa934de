#include <map>
#include <mutex>
#include <random>
#include <vector>

#include <dtc/simulated_link.hpp>

#include "services/base/text.hpp"

namespace dtc {
namespace {

constexpr double max_delay = 3600;  // s
/// s. Without it, rounding in a sum of steps could hold a message back for a whole further step.
constexpr double time_slack = 1e-9;

using Message = std::shared_ptr<const std::vector<std::byte>>;

struct Station {
  std::multimap<double, Message> waiting;  ///< By time of arrival, and then in the order sent.
  std::size_t waiting_bytes = 0;
  int group = 0;
  bool present = true;
  std::uint64_t sent = 0;
  std::uint64_t received = 0;
};

}  // namespace

struct SimulatedLink::State {
  /// From 0 up to 1. The standard fixes the engine's numbers, but not those of its distributions.
  double draw() { return static_cast<double>(dice() >> 11U) * 0x1p-53; }

  void carry(const Message& message, Station& to) {
    if (draw() < settings.loss) return;
    for (int copies = draw() < settings.duplication ? 2 : 1; copies > 0; --copies) {
      if (to.waiting_bytes + message->size() > max_waiting) return;
      to.waiting.emplace(time + settings.latency + settings.jitter * draw(), message);
      to.waiting_bytes += message->size();
    }
  }

  void send(std::size_t index, std::span<const std::byte> bytes) {
    const std::scoped_lock lock(mutex);
    Station& from = stations[index];
    // An empty message would read as the end of the mail.
    if (!from.present || bytes.empty()) return;
    from.sent += bytes.size();
    const auto message = std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
    for (Station& to : stations) {
      if (&to != &from && to.present && to.group == from.group) carry(message, to);
    }
  }

  void receive(std::size_t index, std::vector<std::byte>& message) {
    const std::scoped_lock lock(mutex);
    Station& station = stations[index];
    message.clear();
    const auto first = station.waiting.begin();
    if (first == station.waiting.end() || first->first > time + time_slack) return;
    message = *first->second;
    station.waiting.erase(first);
    station.waiting_bytes -= message.size();
    station.received += message.size();
  }

  std::mutex mutex;
  SimulatedLinkSettings settings;
  std::mt19937_64 dice{settings.seed};
  std::vector<Station> stations;
  double time = 0;
};

Send SimulatedLink::End::send() const {
  return Send([state = state_, index = index_](std::span<const std::byte> message, const Address&) {
    state->send(index, message);
  });
}

Receive SimulatedLink::End::receive() const {
  return Receive(std::bind_front(&State::receive, state_, index_));
}

void SimulatedLink::End::leave() const {
  const std::scoped_lock lock(state_->mutex);
  Station& station = state_->stations[index_];
  station.present = false;
  station.waiting.clear();
}

std::uint64_t SimulatedLink::End::bytes_sent() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->stations[index_].sent;
}

std::uint64_t SimulatedLink::End::bytes_received() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->stations[index_].received;
}

Result<SimulatedLink> SimulatedLink::create(const SimulatedLinkSettings& settings) {
  SimulatedLink link(std::make_shared<State>());
  if (const Status status = link.set(settings); !status) return status.error();
  return link;
}

SimulatedLink::End SimulatedLink::join() {
  const std::scoped_lock lock(state_->mutex);
  state_->stations.emplace_back();
  return {state_, state_->stations.size() - 1};
}

void SimulatedLink::advance(double seconds) {
  const std::scoped_lock lock(state_->mutex);
  if (seconds > 0) state_->time += seconds;
}

void SimulatedLink::set_group(const End& end, int group) {
  const std::scoped_lock lock(state_->mutex);
  if (end.state_ == state_) state_->stations[end.index_].group = group;
}

Status SimulatedLink::set(const SimulatedLinkSettings& settings) {
  Status status = first_failure({check_range("the link's loss", settings.loss, 0, 1),
                                 check_range("the link's latency", settings.latency, 0, max_delay),
                                 check_range("the link's jitter", settings.jitter, 0, max_delay),
                                 check_range("the link's duplication", settings.duplication, 0, 1)});
  if (!status) return status;
  const std::scoped_lock lock(state_->mutex);
  if (settings.seed != state_->settings.seed) state_->dice.seed(settings.seed);
  state_->settings = settings;
  return {};
}

}  // namespace dtc
