#include "tests/adapters/dis/c_smoke.h"

dtc_status attach_from_c(dtc_dis* gateway, dtc_environment* environment) {
  dtc_smoke_source oil;
  dtc_find_standard_smoke_source("fog-oil", &oil, sizeof oil);
  dtc_dis_effect canister;
  dtc_dis_default_effect(&canister, sizeof canister);
  canister.types = "2.9.222.*.7";
  canister.smoke = &oil;
  const dtc_dis_sample kelvin = {sizeof kelvin, 11, DTC_DATUM_TEMPERATURE, 1, -273.15};

  dtc_dis_environment_link link;
  dtc_dis_default_environment_link(&link, sizeof link);
  link.payloads = &canister;
  link.payload_count = 1;
  link.samples = &kelvin;
  link.sample_count = 1;
  return dtc_dis_attach(gateway, environment, &link);
}
