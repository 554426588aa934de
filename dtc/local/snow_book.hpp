#pragma once

#include "dtc/local/feature_book.hpp"
#include "services/base/tide.hpp"
#include "services/ground/ground.hpp"
#include "services/snow/field.hpp"
#include "services/snow/pack.hpp"

namespace dtc {

/// A core's undisturbed snow. A change is written as records, and reaches the ground from there, as a peer's
/// does. For the driving thread, unless marked.
class SnowBook {
 public:
  SnowBook(Records& records, Ground& ground, FeatureBook& features, Followers& followers,
           FeatureBook::Stamper stamper, bool is_client)
      : records_(records),
        ground_(ground),
        features_(features),
        followers_(followers),
        stamper_(std::move(stamper)),
        is_client_(is_client) {}

  void set(SupplySnow command);
  void set(SnowChanged command);
  void set_tide(const std::optional<Tide>& tide);
  /// Before there is snow. A thread for which `is_apart` holds shares no cache with the others, so it asks
  /// the terrain all that another core would ask for the same places.
  void set_apart(bool (*is_apart)()) { is_apart_ = is_apart; }

  Status set_rules(std::string_view text);
  Status add(double depth);
  Status weather(std::span<const SnowWeather> spells);

  // Any thread.
  Winter winter() const { return winter_.get(); }
  std::string rules() const { return text_.get(); }

  /// Takes in what has changed of the records, the features and the terrain.
  void follow();
  /// Holds the places where the snow has changed since the last call; it may be empty.
  Box2 take_change() { return std::exchange(unshown_, nowhere); }
  void redraw() { unshown_ = everywhere; }
  /// Follows, and tells the host.
  void announce(FirstError& errors);

 private:
  /// Changes the pack of the rules in force.
  Status edit(const std::function<Status(Snowpack&)>& change);
  Status check_writer() const;
  /// These return whether anything differs.
  bool read_rules();
  bool read_pack();
  std::shared_ptr<const SnowShaper> make_shaper() const;
  void lay(const Winter& winter, const Box2& changed);

  Records& records_;
  Ground& ground_;
  FeatureBook& features_;
  Followers& followers_;
  FeatureBook::Stamper stamper_;
  bool is_client_;

  std::uint64_t position_ = 0;  // In the log of records.
  std::uint64_t times_cleared_ = 0;
  std::vector<std::byte> rules_value_;
  std::vector<std::byte> pack_value_;
  std::optional<SnowRules> rules_;
  Snowpack pack_;
  std::string complaint_;  // About a record, for the next announcement.

  std::shared_ptr<const SnowShaper> shaper_;
  std::shared_ptr<const SnowShaper> apart_;
  bool (*is_apart_)() = nullptr;
  std::uint32_t terrain_ = 0;  // The version of the base on which it was laid.
  std::uint32_t turnover_ = 0;
  SupplySnow adjust_;
  std::optional<Tide> tide_;
  Shared<Winter> winter_;
  Shared<std::string> text_;

  Box2 unshown_ = nowhere;
  SnowChanged observer_;
  std::optional<Box2> untold_;
};

}  // namespace dtc
