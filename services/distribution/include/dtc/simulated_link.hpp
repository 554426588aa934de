#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include <dtc/network.hpp>

namespace dtc {

/// What befalls each message on its way to each end, independently.
struct SimulatedLinkSettings {
  double loss = 0;         ///< The share of messages that never arrive.
  double latency = 0;      ///< s that every message takes, up to an hour.
  double jitter = 0;       ///< Up to so many s are added at random, which reorders messages.
  double duplication = 0;  ///< The share of those that arrive, which do so twice.
  std::uint64_t seed = 1;
};

/// A network within one process, on simulated time. What one end sends, all the others of its group may hear.
/// Equal calls give equal results, with every standard library. Any thread; copies are the same network.
class SimulatedLink {
  struct State;

 public:
  /// Bytes that may be on their way to one end, or wait there. Further messages are lost.
  static constexpr std::size_t max_waiting = std::size_t{64} << 20U;

  /// One core's connection. Copies are the same end; it and its commands keep the network alive.
  class End {
   public:
    Send send() const;
    Receive receive() const;
    /// Drops what is on its way here. From now on the end hears nothing, and nobody hears it.
    void leave() const;
    /// Each message counts once, as on a multicast network, whether or not it arrives.
    std::uint64_t bytes_sent() const;
    std::uint64_t bytes_received() const;

   private:
    friend class SimulatedLink;
    End(std::shared_ptr<State> state, std::size_t index) : state_(std::move(state)), index_(index) {}

    std::shared_ptr<State> state_;
    std::size_t index_;
  };

  static Result<SimulatedLink> create(const SimulatedLinkSettings& settings = {});

  /// A new end, in group 0. It hears what is sent from now on.
  End join();
  /// Lets time pass; a step that is not above zero does nothing.
  void advance(double seconds);
  /// Makes or heals a partition. Messages that are on their way still arrive. Another link's end is ignored.
  void set_group(const End& end, int group);
  /// Applies to messages sent from now on. The dice start anew only if the seed differs.
  Status set(const SimulatedLinkSettings& settings);

 private:
  explicit SimulatedLink(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace dtc
