component: RPP
added:
  - Joins the Core SDK, with augmentations for 2D and 3D images.
