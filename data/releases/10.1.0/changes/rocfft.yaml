component: rocFFT
added:
  - Callbacks compiled at run time, set with `rocfft_plan_description_set_load_callback` and its store counterpart.
deprecated:
  - "`rocfft_execution_info_set_load_callback` and its store counterpart."
