from grading import names, result, same

with result("what is unused is gone"):
    same(names("configmaps", "analytics") & {"legacy-flags", "report-settings-1", "smtp"}, set(), "the unused ConfigMaps")
    same(names("secrets", "analytics") & {"old-warehouse", "dashboards"}, set(), "the unused Secrets")
