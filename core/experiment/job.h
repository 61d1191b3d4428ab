#pragma once

#include "core/experiment/dataset.h"
#include "core/experiment/planning.h"

namespace breakeven {

// One contender's part in an experiment.
struct Job {
  Experiment experiment;  // its list of contenders is ignored
  Contender contender;    // as it runs
  Plan plan;
  std::shared_ptr<const Dataset> data;
  OwnPass pass = OwnPass::real;
};

Job make_job(const Experiment& experiment, const Contender& asked, std::shared_ptr<const Dataset> data,
             const DeviceList& devices);

// What its engine is told.
Work work_for(const Job& job);

}  // namespace breakeven
