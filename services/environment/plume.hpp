#pragma once

#include <optional>

#include "services/environment/dispersion.hpp"
#include "services/environment/slices.hpp"

namespace dtc::environment {

/// The smoke of one source: its burst, and what it lets out as it burns.
class Plume {
 public:
  /// Makes the guide for a course from a place, or none.
  using Guides = std::function<Course::Guide(const Airflow& air, Vec2 from)>;

  const Effect& effect() const { return effect_; }
  /// It keeps its course unless the source differs in more than its times.
  void set(const Effect& effect);

  /// Null before its first course.
  const Airflow* airflow() const { return eras_.empty() ? nullptr : &eras_.back().air; }
  /// From now on its smoke moves with this air. What is out already goes on from where it is.
  void set_course(const Airflow& air, double ground, double humidity, double now, const Guides& guides);
  void forget_course() { eras_.clear(); }
  /// Whether some of its smoke has left its course, since the weather changed, so that the ground under
  /// it is not known.
  bool has_strayed() const { return eras_.size() > 1; }

  /// It must have a course.
  Phenomenon at(double now, const Slicing& slicing, std::uint32_t billows);

 private:
  struct Era {
    double since = 0;
    Airflow air;
    std::optional<Course> burst;
    std::optional<Course> stream;
  };

  const SmokeSource& source() const { return std::get<SmokeSource>(effect_.source); }
  void join_eras(double now);
  Wisp wisp(std::optional<Course> Era::* course, double birth, double now) const;
  void add_flame(double now, Phenomenon& phenomenon) const;

  Effect effect_;
  std::vector<Era> eras_;
  double yield_ = 1;
  std::vector<Parting> partings_;
};

/// From 0.9 to 1.1, smooth in time, and 1 on average.
double flicker(EffectId id, double age);

}  // namespace dtc::environment
