// The defaults of the structs that have a twin. The others are beside the code that reads them.

#include "capi/twins.hpp"

using namespace dtc;
using namespace dtc::capi;

namespace {

template <class Own>
dtc_status give_defaults(TwinOf<Own>* to, size_t size, const char* name) {
  return guarded([&] { Room(to, size, name).fill(defaults<Own>()); });
}

}  // namespace

dtc_status dtc_default_soil(dtc_soil* soil, size_t size) {
  return give_defaults<Soil>(soil, size, "soil");
}
dtc_status dtc_default_network_settings(dtc_network_settings* settings, size_t size) {
  return give_defaults<NetworkSettings>(settings, size, "settings");
}
dtc_status dtc_default_physics(dtc_physics* physics, size_t size) {
  return give_defaults<Physics>(physics, size, "physics");
}
dtc_status dtc_default_storage_settings(dtc_storage_settings* settings, size_t size) {
  return give_defaults<StorageSettings>(settings, size, "settings");
}
dtc_status dtc_default_pose(dtc_pose* pose, size_t size) {
  return give_defaults<Pose>(pose, size, "pose");
}
dtc_status dtc_default_wheel(dtc_wheel* wheel, size_t size) {
  return give_defaults<Wheel>(wheel, size, "wheel");
}
dtc_status dtc_default_track(dtc_track* track, size_t size) {
  return give_defaults<Track>(track, size, "track");
}
dtc_status dtc_default_foot(dtc_foot* foot, size_t size) {
  return give_defaults<Foot>(foot, size, "foot");
}
dtc_status dtc_default_blade(dtc_blade* blade, size_t size) {
  return give_defaults<Blade>(blade, size, "blade");
}
dtc_status dtc_default_bucket(dtc_bucket* bucket, size_t size) {
  return give_defaults<Bucket>(bucket, size, "bucket");
}
dtc_status dtc_default_explosion(dtc_explosion* explosion, size_t size) {
  return give_defaults<Explosion>(explosion, size, "explosion");
}
dtc_status dtc_default_ramming_hull(dtc_ramming_hull* hull, size_t size) {
  return give_defaults<RammingHull>(hull, size, "hull");
}
dtc_status dtc_default_trench(dtc_trench* trench, size_t size) {
  return give_defaults<Trench>(trench, size, "trench");
}
dtc_status dtc_default_berm(dtc_berm* berm, size_t size) {
  return give_defaults<Berm>(berm, size, "berm");
}
dtc_status dtc_default_fighting_position(dtc_fighting_position* position, size_t size) {
  return give_defaults<FightingPosition>(position, size, "position");
}
dtc_status dtc_default_levelled_area(dtc_levelled_area* area, size_t size) {
  return give_defaults<LevelledArea>(area, size, "area");
}
dtc_status dtc_default_budgets(dtc_budgets* budgets, size_t size) {
  return give_defaults<Budgets>(budgets, size, "budgets");
}
dtc_status dtc_default_page(dtc_page* page, size_t size) {
  return give_defaults<Page>(page, size, "page");
}
dtc_status dtc_default_interest(dtc_interest* interest, size_t size) {
  return give_defaults<Interest>(interest, size, "interest");
}
dtc_status dtc_default_simulated_link_settings(dtc_simulated_link_settings* settings, size_t size) {
  return give_defaults<SimulatedLinkSettings>(settings, size, "settings");
}
