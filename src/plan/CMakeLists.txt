sluice_add_layer(plan SOURCES batch_plan.cpp ON support)
