export { UsageError } from '../engine/schema/check.ts';
