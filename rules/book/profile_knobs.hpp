// The knobs of profiles and armies: "unit.veterans.quality", "unit.veterans.weapons.carbine", "red.army.veterans".
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rules/book/knob_site.hpp"
#include "rules/book/settings.hpp"

namespace sandtable::rules {

// With `unlisted`, also a site for each thing that a list could hold and does not.
void add_profile_sites(const Rulebook& book, std::size_t set, std::size_t row, bool unlisted,
                       std::vector<KnobSite>& sites);
void add_army_sites(const Rulebook& book, std::size_t side, std::vector<KnobSite>& sites);

// These take a site for which is_of_profiles() holds. The knob has neither its name nor its number yet.
std::string profile_knob_name(const Rulebook& book, const KnobSite& site);
Knob profile_knob(const Rulebook& book, const KnobSite& site);
// Throws BadInput.
void set_profile_knob(Rulebook& book, const KnobSite& site, const Text& value);

// Gives all the army's figures one label. Throws BadInput if it is none of the army's.
void make_army_uniform(Army& army, const Text& label);

}  // namespace sandtable::rules
