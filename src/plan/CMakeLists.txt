sluice_add_layer(plan SOURCES batch_plan.cpp footprint.cpp planner.cpp ON support USES fmt::fmt)
