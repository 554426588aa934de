#include "dtc/local/authority.hpp"
#include "dtc/local/client.hpp"

namespace dtc {

Status Duties::order(const Order& order) {
  if (const auto* explosion = std::get_if<Explosion>(&order)) return modification_.detonate(*explosion);
  return modification_.order(std::get<Earthwork>(order));
}

std::unique_ptr<Duties> make_role(const NetworkSettings& settings, Ground& ground, Modification& modification,
                                  Distribution& distribution) {
  if (settings.role == NetworkRole::authority)
    return std::make_unique<Authority>(settings, ground, modification, distribution);
  if (settings.role == NetworkRole::client)
    return std::make_unique<Client>(settings, ground, modification, distribution);
  return std::make_unique<Duties>(modification);
}

}  // namespace dtc
