/* This folder is searched last, and stands in for an app that has no lwipopts.h of its own. */
