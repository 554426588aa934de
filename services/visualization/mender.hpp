#pragma once

#include "services/visualization/shedder.hpp"

namespace dtc {

/// Moves a mesh towards the ground, within the budgets for triangles.
class Mender {
 public:
  Mender(Mesh& mesh, Assessor& assessor, Planner& planner, Shedder& shedder)
      : mesh_(mesh), assessor_(assessor), planner_(planner), shedder_(shedder) {}

  void set_budgets(const Budgets& budgets) { budgets_ = budgets; }

  /// Moves the vertices in an area where the ground has changed, and marks the faces there dirty. With
  /// `shed`, it queues those vertices to be shed.
  void renew(const Box2& area, bool shed);

  enum class Outcome : std::uint8_t {
    progress,
    put_off,  ///< The candidate waits for the next pick-up.
    full,     ///< The view can afford no more.
  };
  /// Deals with the assessor's best candidate. No face may be dirty.
  Outcome mend();

 private:
  void raise_if_free(Parent& parent, std::uint32_t number);
  /// The triangles that must be to spare for a plan: its own, and those of the fence that it will need.
  std::size_t need(const Remedy& plan, const FaceState* inside) const;
  void carry_out(const Remedy& plan, FaceState* inside, float error);

  Mesh& mesh_;
  Assessor& assessor_;
  Planner& planner_;
  Shedder& shedder_;
  Budgets budgets_;
  std::vector<FaceState*> faces_;
};

}  // namespace dtc
