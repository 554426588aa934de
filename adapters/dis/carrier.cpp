#include <mutex>

#include <dtc/dis/carrier.hpp>

#include "adapters/dis/datagram_queue.hpp"
#include "adapters/dis/notes.hpp"
#include "services/base/clocks.hpp"
#include "services/base/random_number.hpp"

namespace dtc::dis {
namespace {

constexpr int max_datagrams = 4096;  // In search of one message, so that a flood cannot hold up a frame.

}  // namespace

class Carrier::State {
 public:
  State(const GatewaySettings& settings, Receive receive, Send send)
      : exercise_(settings.exercise),
        datum_id_(settings.datum_id),
        receive_(std::move(receive)),
        outlet_(settings, {settings.simulator, number_}, std::move(send)) {}

  const Outlet& outlet() const { return outlet_; }
  Status next_message(std::vector<std::byte>& message) { return next(messages_, message); }

  Status next(DatagramQueue& queue, std::vector<std::byte>& bytes) {
    const std::scoped_lock lock(mutex_);
    for (int i = 0; i < max_datagrams && queue.empty(); ++i) {
      bytes.clear();
      if (Status received = receive_(bytes); !received || bytes.empty()) return received;
      deal(bytes);
    }
    queue.pop(bytes);
    return {};
  }

  void add_tap(const std::shared_ptr<DatagramQueue>& tap) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(taps_, [](const auto& old) { return old.expired(); });
    taps_.push_back(tap);
  }

  CarrierCounts counts() {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

 private:
  void deal(Bytes datagram) {
    for (const std::weak_ptr<DatagramQueue>& each : taps_) {
      if (const auto tap = each.lock(); tap && !tap->push(datagram)) ++counts_.dropped;
    }
    for (const Pdu& pdu : read_datagram(datagram, exercise_, counts_.pdus)) {
      const auto* data = std::get_if<Data>(&pdu.body);
      if (!data) continue;
      for (const VariableDatum& datum : data->variable) {
        if (datum.id == datum_id_) unwrap(datum.value);
      }
    }
  }

  void unwrap(Bytes datum) {
    const Result<std::optional<SignedNote>> read = read_note(datum);
    if (!read) ++counts_.damaged;
    if (!read || !*read) return;
    const auto& [number, note] = **read;
    const auto* carried = std::get_if<Carried>(&note);
    if (carried && number != number_)
      ++(messages_.push(carried->message) ? counts_.messages : counts_.dropped);
  }

  std::uint64_t number_ = random_number();
  std::uint8_t exercise_;
  std::uint32_t datum_id_;
  Receive receive_;
  Outlet outlet_;
  std::mutex mutex_;
  DatagramQueue messages_;
  std::vector<std::weak_ptr<DatagramQueue>> taps_;
  CarrierCounts counts_;
};

Result<Carrier> Carrier::create(const GatewaySettings& settings, Receive receive, Send send) {
  if (const Status valid = validate(settings); !valid) return valid.error();
  return Carrier(std::make_shared<State>(settings, std::move(receive), std::move(send)));
}

Status Carrier::attach(Core& core) const {
  if (Status set = core.set_command(Receive(std::bind_front(&State::next_message, state_))); !set) return set;
  if (!state_->outlet()) return {};
  return core.set_command(Send([state = state_](Bytes message, const Address& address) {
    return state->outlet().carry(message, system_seconds(), address);
  }));
}

Receive Carrier::tap() const {
  const auto queue = std::make_shared<DatagramQueue>();
  state_->add_tap(queue);
  return Receive(
      [state = state_, queue](std::vector<std::byte>& datagram) { return state->next(*queue, datagram); });
}

CarrierCounts Carrier::counts() const {
  return state_->counts();
}

}  // namespace dtc::dis
