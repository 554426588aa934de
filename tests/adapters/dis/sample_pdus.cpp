#include "tests/adapters/dis/sample_pdus.hpp"

namespace dtc::test {

std::vector<dis::Pdu> sample_pdus(std::uint8_t version) {
  using Buffer = std::vector<std::byte>;
  const dis::EntityId from{{1, 2}, 3};
  const dis::EntityId to{{4, 5}, 6};
  const Vec3 place{-5506654.8112, -2240760.9763, 2302316.9332};
  const dis::Euler angles{0.25, -1.125, 3};
  const std::vector<dis::ArticulatedPart> parts{{7, 0, 4107, -1.75}, {8, 1, 4429, 0.5}};
  const dis::ObjectHead head{from, to, 7, 2, {1, 1, 3, 2}, {8, 9}, {10, 11}};
  const std::vector<dis::Body> bodies{
      dis::EntityState{from,
                       2,
                       {1, 1, 225, 6, 7, 8, 9},
                       {1, 1, 222, 2, 3, 4, 5},
                       {1.5, -2.5, 3.5},
                       place,
                       angles,
                       0x00400108,
                       dis::Reckoning::rvb,
                       {4.5, 5.5, 6.5},
                       {0.125, 0.375, -0.625},
                       1,
                       "Eleven long",
                       12,
                       parts},
      dis::EntityUpdate{from, {1.5, -2.5, 3.5}, place, angles, 0x00400108, parts},
      dis::Detonation{from,
                      to,
                      {{7, 8}, 9},
                      {{10, 11}, 12},
                      {1.5, 2.5, 3.5},
                      place,
                      {},
                      {2, 9, 225, 2, 14, 3, 1},
                      1000,
                      1100,
                      2,
                      30,
                      0,
                      0,
                      {4.5, 5.5, 6.5},
                      3,
                      parts},
      dis::StartResume{from, to, {490'000, 1000}, {12, 2000}, 77},
      dis::StopFreeze{from, to, {490'000, 1000}, 1, 2, 78},
      dis::Acknowledge{from, to, 4, 1, 78},
      dis::Data{from, to, 79, {{11, 12}}, {{13, Buffer(5, std::byte{1})}, {14, Buffer(16, std::byte{2})}}},
      dis::EnvironmentalProcess{
          from, {4, 1, 0, 2}, 1, 2, 3, {{0x000A0000, 0, Buffer(24)}, {9, 1, Buffer(3)}}},
      dis::PointObject{head, 1, place, angles, 0x00206405, 100},
      dis::LinearObject{
          head, {{0, 1, 100, 2, place, angles, 40, 3, 1, 2}, {1, 1, 50, 0, place, angles, 9, 4, 0, 1}}},
      dis::GriddedData{from,
                       7,
                       1,
                       2,
                       dis::GriddedData::Coordinates::lat_lon_height,
                       1,
                       {4, 2},
                       {},
                       {490'000, 1000},
                       18,
                       {{10, 20, 3, 1, 1, 2}, {5, 9.5, 3, 1, 3, 0, {0, 2, 9}, 0.5, 5}},
                       {{1, dis::GridValues::Form::octets, 1, 0, {1, 2, 3}},
                        {2, dis::GridValues::Form::scaled, 0.25, -1, {4, 5, 65'535}},
                        {3, dis::GridValues::Form::floats, 1, 0, {1.5, -2, 0.5}}}}};
  std::vector<dis::Pdu> pdus;
  pdus.reserve(bodies.size());
  for (const dis::Body& body : bodies) pdus.push_back({version, 5, dis::timestamp_of(1234.5), body});
  return pdus;
}

}  // namespace dtc::test
