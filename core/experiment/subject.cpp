#include "core/experiment/subject.h"

namespace breakeven {

Subject subject_of(const Experiment& experiment) {
  Subject subject{.is_users_code = experiment.workload == Workload::own};
  subject.stand_in_side = std::max(subject.stand_in_side, info_of(experiment.workload).min_image_side);
  if (const auto& model = experiment.own) {
    subject.has_width = model->takes_width;
    subject.shows_answers = model->purpose != Purpose::none;
    subject.random = model->random;
    subject.stand_in_side = 2;
  }
  return subject;
}

}  // namespace breakeven
