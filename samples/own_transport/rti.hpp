#pragma once

// A stand-in for an HLA run-time infrastructure, and not a real one. It has only what matters here: one
// interaction class with one parameter, regions, best-effort delivery, and callbacks on a thread of its own.

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <map>
#include <mutex>
#include <random>
#include <span>
#include <thread>
#include <vector>

namespace rti {

inline constexpr unsigned upper_bound = 1024;     ///< Of each dimension.
inline constexpr std::size_t max_payload = 1000;  ///< Bytes that fit in one best-effort interaction.

/// From `lower` up to, and without, `upper`.
struct Range {
  unsigned lower = 0;
  unsigned upper = upper_bound;
};

/// The dimensions are those of ground.xml. By default a region overlaps every other.
struct Region {
  Range east;
  Range north;
  Range reader;
};

class FederateAmbassador {
 public:
  virtual void receive_interaction(std::span<const std::byte> payload) = 0;

 protected:
  ~FederateAmbassador() = default;
};

class Federation {
 public:
  /// Loses that share of deliveries.
  explicit Federation(double loss);

  void subscribe_with_region(FederateAmbassador& federate, const Region& region);
  /// No callback runs after this.
  void resign(FederateAmbassador& federate);
  /// Throws if the payload is too long.
  void send_with_region(FederateAmbassador& sender, std::span<const std::byte> payload, const Region& region);

  /// Moves the federation's time on, once all that was sent has been delivered or lost.
  void advance(double seconds);
  double time() const { return time_; }
  unsigned lost() const { return lost_; }

 private:
  struct Interaction {
    FederateAmbassador* sender;
    std::vector<std::byte> payload;
    Region region;
  };

  void deliver(const std::stop_token& stop);

  std::bernoulli_distribution loses_;
  std::mt19937 random_{1};
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<FederateAmbassador*, Region> subscribers_;
  std::deque<Interaction> queue_;
  std::atomic<double> time_ = 0;
  std::atomic<unsigned> lost_ = 0;
  std::jthread thread_;
};

}  // namespace rti
